"""The other engines, against which some tests compare ours."""

import warnings
from types import ModuleType

import pytest


def peer(module: str) -> ModuleType:
    """Imports it without its warnings, or skips the test if it isn't installed."""
    with warnings.catch_warnings(action="ignore"):
        return pytest.importorskip(module)
