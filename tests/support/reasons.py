"""Every Reason that there is."""

import importlib
import pkgutil

import ddz
import ddz_core
from ddz_core.base.errors import loaded_reasons


def all_reasons():
    for package in ddz_core, ddz:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if module.name.endswith(("errors", "reasons")):
                importlib.import_module(module.name)
    return list(loaded_reasons())
