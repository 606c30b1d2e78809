# SHIM
from ddz_core.base.errors import ArrayReason as ArrayReason
