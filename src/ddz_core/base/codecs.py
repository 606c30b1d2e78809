# SHIM
from ddz_core.base.pickling import reduced as reduced
