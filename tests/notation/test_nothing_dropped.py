"""One of the game's words, put anywhere into a text that reads well, is applied, refused, or inside a comment."""

import io
import json
import os
import random
import re
from typing import NamedTuple

import pytest

import ddz
from support import DATA, table

HANDS = "地主：333444555666777889TJ\n下家：3456789TTJJQQKKAA\n上家：899TJQQKKAA2222BR\n"

PUZZLES = [
    "3KK 4A\n",
    "斗地主残局\n\n第1关 简单\n地主：3 K K\n农民：4 A\n\n第2关（困难）\n地主：5\n农民：6\n",
    "Hard ones\n# a comment\nLevel 1 (easy)\nlandlord: 3KK\npeasant: 4A (two cards)\n",
    "1. 3KK 4A\n2. 5 66\n",
    "输入地主的牌：3KK\n输入农民的牌：4A\n",
    "My levels\nhands,turn\n3KK 4A,0\n5 66,\n",
    "地主;农民\n3KK;4A\n",
    "# Levels\n\n## Easy\n\nSome prose.\n\n| landlord | peasant |\n|---|---|\n| 3KK | 4A |\n\nGood luck\n",
    "Try these\n\n```\n3KK 4A\n```\n",
    "Уровень 1\nПомещик: 3КК\nКрестьянин: 4Т\n",
    '{"hands": "3KK 4A", "last": null}\n',
]
GAMES = [
    f"周五的一局\n{HANDS}3\n不要\n8\n",
    f"{HANDS}地主：3（试探）\n下家：4\n上家：8\n",
    f"{HANDS}Moves: 3, 4, 8, 9\n",
    f"## Friday\n{HANDS}1. landlord plays 3 (hmm)\n2. next passes\n",
    f"{HANDS}地主,下家,上家\n3,,8\n9,T,\n",
]

# Each word, and what must hold of a position or a game that it is applied to.
TURNS = ["农民先出", "peasant's turn", "turn: 1", "ходит крестьянин"]
SETTINGS = {
    **dict.fromkeys(TURNS, lambda found: found.turn == 1),
    **dict.fromkeys(["不能三带二", "ban: triple_pair"], lambda found: found.rules.banned == ("triple_pair",)),
    **dict.fromkeys(["no bombs", "禁止炸弹", "без бомб"], lambda found: found.rules.banned == ("bomb",)),
    **dict.fromkeys(["loose", "rules: loose", "loose rules"], lambda found: found.rules == ddz.Rules.named("loose")),
}
NEVER = ["癞子", "wildcards", "让2张", "four-player", "后手", "不能", "forbidden"]
PASSES = ["pass", "不要", "过", "要不起", "пас"]
MOVES = ["Q", "QQ", "对Q", "对七", "大王", "red joker", *PASSES]


class Found(NamedTuple):
    value: ddz.Position | ddz.Game
    columns: int


def puzzles(text):
    """A column of an unknown name is carried along, so one more of those counts as a change."""
    return [Found(each.position, len(each.input)) for each in ddz.puzzles.read(io.StringIO(text), landlord=0)]


def games(text):
    return [Found(ddz.sessions.read_game(io.StringIO(text)), 0)]


def changed_texts(text, words, seed):
    """With each word at some places between two words or marks, bare, in brackets, or on a line of its own."""
    rng = random.Random(seed)
    places = [found.start() for found in re.finditer(r"^|$|(?<=[ ,;|（(：])|(?=[ ,;|）)：:])", text, re.MULTILINE)]
    forms = [" {} ", "（{}）", "\n{}\n", ", {}, "]
    choices = [(at, form) for at in places for form in forms]
    for word in words:
        for at, form in choices if os.environ.get("DDZ_EVERY_PLACE") else rng.sample(choices, min(len(choices), 40)):
            changed = text[:at] + form.format(word) + text[at:]
            line = changed[changed.rfind("\n", 0, changed.index(word, at)) + 1 :].split("\n")[0]
            if not re.match(r"\s*(#(?!#| Levels)|```)", line):
                yield word, changed, text[:at], text[at:]


@pytest.mark.parametrize(("read", "text"), [*((puzzles, each) for each in PUZZLES), *((games, each) for each in GAMES)])
def test_a_word_is_applied_or_refused(read, text):
    before, dropped = read(text), []
    for word, changed, start, end in changed_texts(text, [*SETTINGS, *NEVER, *MOVES], seed=text):
        # Among a game's moves a turn may well be true, and a pass may say again what stands there.
        if read is games and word in TURNS and re.search(r"\b3\b", start):
            continue
        if word in PASSES and (start.endswith(("不要", "passes")) or (start[-1:] == "," and end[:1] in ",\n")):
            continue
        try:
            after = read(changed)
        except ddz.DdzError:
            continue
        values = [each.value for each in after]
        is_changed = values != [each.value for each in before]
        is_a_column = re.search(r"hands|地主;|\| landlord", text) and after[0].columns > before[0].columns
        is_applied = is_a_column or (
            is_changed and (any(map(SETTINGS[word], values)) if word in SETTINGS else word in MOVES)
        )
        if not is_applied:
            dropped.append(changed)
    assert not dropped, "\n".join(map(repr, dropped))


@pytest.mark.parametrize("case", table("inputs/expected.tsv"), ids=lambda case: case["command"][:50])
def test_text_as_people_type_it(cli, monkeypatch, case):
    monkeypatch.chdir(DATA / "inputs")
    run = cli(case["command"])

    def meets(verb, text):
        if verb == "refused" or run.status not in (0, 3):
            return verb == "refused" and run.status == 2 and text in run.err
        if verb == "prints":
            return text in run.out
        answer = json.loads(run.out)
        if verb == "outcome":
            return answer["outcome"] == text
        return [ddz.Hand(each["move"].replace("pass", "")) for each in answer["moves"]] == [
            ddz.Hand(each.replace("pass", "")) for each in text.split()
        ]

    assert any(meets(*wanted.partition(" ")[::2]) for wanted in case["wanted"].split(" | ")), run
