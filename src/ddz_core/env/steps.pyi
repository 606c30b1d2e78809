from typing import Any, final

from ddz_core.game.game import View

@final
class Block: ...

@final
class Recycler: ...

@final
class StepBuffers: ...

# `classes` are ddz.Step and ddz.Features, and it gives one of the first.
def encode(classes: tuple[type, type], views: tuple[View, ...], features: str | None) -> Any: ...
