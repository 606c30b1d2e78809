# SHIM
from ddz_core.base.errors import ArgumentReason as ArgumentReason
from ddz_core.base.errors import Subject as Subject
from ddz_core.base.errors import Wanted as Wanted
