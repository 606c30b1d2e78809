# SHIM
from ddz_core.base.errors import printable as printable
