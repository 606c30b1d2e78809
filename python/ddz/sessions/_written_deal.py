# SHIM
from ddz._notation.players import seat_of_role as seat_of_role
