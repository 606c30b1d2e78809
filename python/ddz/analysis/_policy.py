# SHIM
from ddz._policy.advice import advised_move as advised_move
