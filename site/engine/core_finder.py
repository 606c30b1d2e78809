"""Once this is imported, the compiled modules are found in the one library that has them all."""

import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import spec_from_file_location

_FOLDER = os.path.dirname(__file__)
_LIBRARY = os.path.join(_FOLDER, "core.wasm")

with open(os.path.join(_FOLDER, "core_modules.txt"), encoding="utf-8") as _listed:
    _MODULES = frozenset(_listed.read().split())


class _Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        return spec_from_file_location(name, _LIBRARY, loader=ExtensionFileLoader(name, _LIBRARY))


sys.meta_path.insert(0, _Finder())
