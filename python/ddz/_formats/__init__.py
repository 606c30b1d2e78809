"""Text and files: notation, records, pickles, tables, arrays and weights. Importing it plugs them into the core."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ddz._formats.pickles import restore
from ddz_core.base.codecs import codecs


def _on_first_use(module: str, function: str) -> Callable[..., Any]:
    """Most programs need no full notation, records or drawings, which take long to import."""
    return lambda *arguments: getattr(import_module(module, __name__), function)(*arguments)


codecs.read_cards = _on_first_use("ddz_core.plays.notation", "read")
codecs.read_record = _on_first_use(".records", "read")
codecs.write_record = _on_first_use(".records", "write")
codecs.draw_position = _on_first_use("ddz.svg", "position")
codecs.sample_hands = _on_first_use(".sampled_hands", "sample_hands")
codecs.restore = restore
