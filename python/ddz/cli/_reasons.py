# SHIM
from ddz.cli.errors import CommandReason as CommandReason
