"""A game from a file: a record, or the hands and the moves as a person writes them down."""

import re
from collections.abc import Iterable
from itertools import islice

from ddz._formats.decoding import MOST_CHARACTERS, Line, check_encoding
from ddz._formats.record_files import read_lines, records_in, sniffed
from ddz._formats.sources import File, check_file, name_of, reading
from ddz.sessions._reasons import SessionReason
from ddz.sessions._written_reasons import WrittenReason
from ddz_core.base.enums import Phase
from ddz_core.base.errors import RecordError
from ddz_core.game.game import Game
from ddz_core.plays.play import PASS
from ddz_core.plays.rules import Rules

MOST_LINES = 1000

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^```.*")
_RULE = re.compile(r"[-=*_—─~|:+\s]{3,}")


def read_game(file: File, *, rules: Rules | str = "house", encoding: str | None = None) -> Game:
    """The game in a file, which is a path or is open. Text can be given as `io.StringIO(text)`.

    The file has a record, or a game as a person writes it down: three labelled hands, the kitty if it is known, and
    the moves so far. That is read under `rules`. An error in it has its `line_number`.
    """
    check_file(file)
    check_encoding(encoding)
    rules = Game(seed=0, rules=rules).rules
    with reading(file):
        are_records, lines = sniffed(read_lines(file, encoding))
        if not are_records:
            return written_game(limited(lines), rules)
        record, *others = islice(records_in(lines), 2)
        if not others:
            return Game.from_json(record)
    raise RecordError(SessionReason.SEVERAL_GAMES(file=name_of(file)))


def limited(lines: Iterable[Line]) -> list[Line]:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line.text) + 1) > MOST_CHARACTERS or len(kept) > MOST_LINES:
            raise RecordError(WrittenReason.TOO_LONG(most=MOST_CHARACTERS, lines=MOST_LINES))
    return kept


def written_game(lines: Iterable[Line], rules: Rules) -> Game:
    from ddz.puzzles._labels import DECORATION  # the tables of labels take long to load
    from ddz.sessions._written_deal import Deal
    from ddz.sessions._written_moves import lists_moves, played

    deal = Deal(rules)
    moves: list[Line] = []
    for line in lines:
        text = DECORATION.sub("", _COMMENT.sub("", line.text.strip().strip("\x1a"))).strip().strip("|").strip()
        if text and not _RULE.fullmatch(text):
            line = line._replace(text=text)
            if lists_moves(text) or not deal.take(line, bool(moves) and deal.has_hands):
                moves.append(line)
    game = deal.seat_players()
    while game.phase == Phase.DOUBLING:
        game.step(PASS)
    return played(game, deal, moves)
