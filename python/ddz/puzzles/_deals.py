"""Files of whole deals, as the arena plays them."""

from ddz._formats.rows import Row
from ddz._formats.sources import File
from ddz.puzzles._files import DEAL_FIELDS, RowFile
from ddz.puzzles._rows import Fields
from ddz_core.game.game import Game
from ddz_core.plays.rules import Rules


def open_deals(file: File, encoding: str | None = None) -> RowFile:
    """Its rows pickle cheaply, so that the workers can do the rest with `game_of`."""
    return RowFile(file, encoding, DEAL_FIELDS, notes_carried=False)


def game_of(row: Row, rules: Rules, bidding: bool) -> Game:
    """The game at the start of a row's deal. A bad row raises, and `RowFile.located` adds where it is."""
    return Fields.of(row).game(rules, bidding)


def rules_of_row(row: Row, default: Rules) -> Rules:
    """The rules and bans that a row or its titles name, with `default` for what they leave out."""
    return Fields.of(row)._rules(default)
