"""What must hold for each of our readers, whatever the bytes, and inputs to start from."""

import importlib
import io
import json
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import ddz
from ddz._policy.solving import Setup
from ddz.puzzles._files import game_of, open_deals
from ddz.puzzles._rows import Fields
from ddz.sessions._saves import Save
from ddz_core.eval import weights_file as _weights
from ddz_core.eval.weights import Weights
from ddz_core.game import records as _records
from ddz_core.plays import notation as _notation
from ddz_core.plays import spellings
from fuzz import botzone
from support import DATA, table
from support.engines import BUILDS, solver_with


@contextmanager
def _may_refuse(kind: type[ddz.DdzError] = ddz.DdzError) -> Iterator[None]:
    """With a message of one line that can be printed, and that doesn't repeat a long input."""
    try:
        yield
    except kind as error:
        assert 0 < len(str(error).encode()) < 1000 and "\n" not in str(error), error  # noqa: PT017, PT018


@contextmanager
def _file_of(content: bytes) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(content)
        yield str(Path(folder, "file"))


def notation(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")
    with _may_refuse(ddz.NotationError):
        hand = ddz.Hand(text)
        assert ddz.Hand(str(hand)) == hand
        assert list(hand) == sorted(rank for part in _notation.read(text) for rank in part)  # the core's short cut
    for rules in "house", "loose":
        with _may_refuse():
            play = ddz.classify(text, rules=rules)
            assert play in ddz.readings(text, rules=rules)
            assert ddz.classify(str(play), rules=rules) == play
    with _may_refuse():
        ddz.Game(seed=0).step(text)


class _Pipe(io.BytesIO):
    """The first byte says how much arrives at a time."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data[1:])
        self._block = 1 + 3 * data[0] ** 2 if data else 1

    def read1(self, most: int | None = -1, /) -> bytes:
        return self.read(min(most or 0, self._block))

    def seekable(self) -> bool:
        return False


def puzzles(data: bytes) -> None:
    """Each row, as a position and as a deal."""
    with _may_refuse(), open_deals(_Pipe(data)) as file:
        line = 1
        for row in file:
            assert row.line >= line
            assert bool(row.fault) != bool(row.values)
            line = row.line
            json.dumps(row.values, allow_nan=False)  # it is written out again
            assert all(map(str, file.new_notes()))
            with _may_refuse():
                fields = Fields.of(row)
                assert fields.name != "" and fields.typed_cards  # noqa: PT018
                assert fields.position(Setup(ddz.Rules())).legal_moves()
            with _may_refuse():
                assert game_of(row, ddz.Rules(), bidding=line % 2 == 0).legal_moves()


def _check_game(game: ddz.Game) -> None:
    assert ddz.Game.from_json(game.to_json()) == game
    assert sum(game.scores) == 0
    for view in map(game.view, range(3)):
        assert eval(repr(view)) == view


def records(data: bytes) -> None:
    game = None
    for record in data, data.decode(errors="surrogateescape"):
        with _may_refuse(ddz.RecordError):
            game = _records.read(record)
    if game is not None:
        _check_game(game)


def saves(data: bytes) -> None:
    """A file of records, as `ddz play` reads it."""
    save = None
    with _file_of(data) as path, _may_refuse():
        save = Save.read(path)
    if save is not None:
        assert save.seat in range(3)
        assert ddz.Game.from_json(save.record) == save.game


_POSITIONS = [ddz.Position("4799TKA", "48TJQQ2"), ddz.Position("778QA2", "48A22", "4566B", landlord=0)]


@cache
def _sound_weights() -> tuple[bytes, list[ddz.Outcome]]:
    return Path(_weights.PATH).read_bytes(), [ddz.solve(position).outcome for position in _POSITIONS]


def weights(data: bytes) -> None:
    """The bytes are a patch: whether to mend the checksum, a start and a length to replace, and what to repeat there.

    Numbers that pass the checks may be any at all, and the solver must stay exact with them.
    """
    sound, outcomes = _sound_weights()
    start, length = (int.from_bytes(data[at : at + 3], "little") % (len(sound) + 9) for at in (1, 4))
    content = bytearray(sound)
    content[start : start + length] = (data[7:] * (length // max(len(data[7:]), 1) + 1))[:length]
    if data[:1] == b"m":
        content[12:16] = zlib.crc32(content[20:]).to_bytes(4, "little")
    with _file_of(bytes(content)) as path, _may_refuse():
        numbers = _weights.LAYOUT.read(path)
        assert content == sound or data[:1] == b"m"
        try:
            Weights(numbers)
        except ValueError:  # a step has become 0, or no longer is
            return
        for name in BUILDS:
            estimate = importlib.import_module(f"ddz_core.eval.estimate_{name}").estimate
            assert all(0 <= chance <= 1 for chance in estimate(Weights(numbers), _POSITIONS))
            solver = solver_with(weights=numbers, build_name=name)
            assert [solver.solve(position).outcome for position in _POSITIONS] == outcomes


class Reader(NamedTuple):
    check: Callable[[bytes], None]
    samples: list[bytes]
    words: str  # for the fuzzer's dictionary


_FILES = [
    "# levels\n34K 56\n3 4 K / 5 6\n[3, 4] [小王, 2]\n",
    'My levels;;\r\nname;hands;landlord;turn;last;last_by;rules;ban\r\n"два\nряда";3ВД 56 7;1;0;Q;2;loose;三带一\r\n',
    'hand0,hand1,hand2,landlord\n34K,="56",3.0,1\n3.3E+11,3/4/2024,"7,8",0\n',
    '{"hands": [[3, 4, "K"], 56], "last": ["Q"], "ban": ["bomb"], "x": {"y": NaN}}\n{"hand_a": "3", "hand_b": 4}\n',
]
_TEXTS = [
    "第1关\n地主：3 K K\n农民：4 A\n农民先出\n\n## Level 2\n- **Landlord:** 3KK farmer: 22\nanswer: K\n",
    "Try these:\n```\n1. 3KK 4A\n2) 对3 vs 4到8\nLevel 3: 3,13 / 4,14\n```\nThanks\n",
    "1 3KK 4A\n2 3KK 22\n",
]
_MARKDOWN = [
    "# Levels\n\n|关卡|地主|上家|下家|先手|\n|---|:-:|--|--|--|\n| a \\| b | `3K` | **4** | 5 | 下家 |\n\nend\n"
]
_JSON = [
    '[\n {"landlord": [3, 17], "landlord_up": [20], "landlord_down": [4]},\n ["3KK", "4A"]\n]\n',
    '{\n "rules": "loose",\n "levels": [{"hands": {"地主": "3", "农民": "4"}}]\n}\n{"hands": "3 4"}',
]
_COLUMN_WORDS = (
    "hands hand0 hand1 landlord farmer 地主 农民 上家 下家 我 对手 turn last last_by rules ban name kitty none pass"
)
_SAVE = (DATA / "play-1.json").read_text()
_JSON_WORDS = 'null true 1.0 -1 1e999 NaN [] {} "pass", "auction" "bomb" \\ud800 18446744073709551615'
_FILL = b"m\x14\0\0" + (40_000).to_bytes(3, "little")  # most of the first network's heads


def _arriving(texts: list[str]) -> list[bytes]:
    return [block + text.encode() for text in texts for block in (b"\xff", b"\x01")]


READERS = {
    "notation": Reader(
        notation,
        [row["text"].encode() for row in table("notation.tsv")] + [b"333444+56", b"bid 2"],
        " ".join(
            [
                *spellings.CARDS,
                *spellings.PASSES,
                *spellings.COUNTS,
                "顺子 飞机 三带一 到 带 S4 17 BJ JOKER ♠ 、 【 】 ３ – bid",
            ]
        ),
    ),
    "puzzles": Reader(
        puzzles,
        [b"\xff" + text.encode(encoding) for text in _FILES for encoding in ("utf-8", "utf-16", "gb18030")],
        _COLUMN_WORDS + " null true 1e999 1E+00 \\ud800 \ufeff ， ／",
    ),
    "plain": Reader(puzzles, _arriving(_TEXTS), _COLUMN_WORDS + " ``` ： 第1关 先出 Level vs --- **"),
    "markdown": Reader(puzzles, _arriving(_MARKDOWN), _COLUMN_WORDS + " ``` | --- ** `"),
    "json": Reader(puzzles, _arriving(_JSON), f"{_COLUMN_WORDS} {_JSON_WORDS}"),
    "records": Reader(records, (DATA / "records-1.jsonl").read_bytes().splitlines(), _JSON_WORDS),
    "saves": Reader(saves, [_SAVE.encode(), json.dumps(json.loads(_SAVE), indent=1).encode("utf-16")], _JSON_WORDS),
    "botzone": Reader(_may_refuse()(botzone.requests), botzone.REQUESTS, f"{botzone.WORDS} {_JSON_WORDS}"),
    "program": Reader(_may_refuse()(botzone.responses), botzone.RESPONSES, f"{botzone.WORDS} {_JSON_WORDS}"),
    "weights": Reader(weights, [b"", b"-\0\0\0\x09\0\0x", _FILL + b"\xff\x7f", _FILL + b"\0\x80"], "m"),
}
