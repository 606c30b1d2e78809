# SHIM
from ddz_core.base.array_arguments import check_range as check_range
from ddz_core.base.array_arguments import converted as converted
from ddz_core.base.array_arguments import wrong_shape as wrong_shape
