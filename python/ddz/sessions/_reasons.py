# SHIM
from ddz.sessions._errors import SessionReason as SessionReason
