# SHIM
from ddz._parallel.ordered_map import as_they_arrive as as_they_arrive
