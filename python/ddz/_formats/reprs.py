# SHIM
from ddz._storage.values import Value as Value
