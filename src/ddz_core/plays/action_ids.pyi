from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

def all_plays(rules: Rules | str) -> tuple[Play, ...]: ...
