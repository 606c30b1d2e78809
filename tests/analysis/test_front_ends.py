"""The library, the terminal and the page's service give the same answers, however busy the machine."""

import json
import random
import re

import pytest

import ddz
from ddz._service.entry import call
from support.clocks import slow_down
from support.games import HANDS
from support.late_games import late_game

LONG_DEFENCE = ddz.Position("3345588TTJQKA2B", "57899TTJJQKKAA2")
ADVISED = re.compile(
    r"^(?:You win:|To hold out longest:|The search reached .*?you can)\s+(?:play\s+)?(\S+)\.$", re.M | re.S
)


def seeded(seed):
    sizes = [(15, 15), (12, 12), (10, 8, 8)][seed % 3]
    cards = iter(random.Random(seed).sample(range(54), sum(sizes)))
    return ddz.Position(*(ddz.Hand.from_ids([next(cards) for _ in range(size)]) for size in sizes), landlord=0)


def served(route, **body):
    reply = call(route, json.dumps(body, default=str))
    assert reply.status == 200, reply.text
    return json.loads(reply.text)


def hint(position):
    fields = {name: getattr(position, name) for name in ("hands", "landlord", "turn", "last", "last_by")}
    return served("hint", position=fields | {"rules": "house"})["best"]["move"]


def arguments(position):
    return f"{' '.join(map(str, position.hands))} --landlord 0 --rules house"


@pytest.mark.parametrize("position", [LONG_DEFENCE, *map(seeded, range(60))], ids=arguments)
def test_all_advise_the_same_move(cli, position):
    advice = ddz.sessions.PlayAlong(position).advice()
    assert hint(position) == str(advice.move)
    assert ADVISED.findall(cli(f"solve {arguments(position)} --interactive").out) == [str(advice.move)]
    if advice.outcome == "win":
        assert cli(f"solve {arguments(position)}").out.endswith(f": play {advice.move}\n")
        assert ddz.strategy(position, depth=1).moves[0] == advice.move


def test_the_advised_defence_is_the_longest():
    lengths = {str(move): each.plays_to_win for move, each in ddz.analyze(LONG_DEFENCE, shortest=True).items()}
    assert lengths[hint(LONG_DEFENCE)] == max(lengths.values()) > min(lengths.values())


@pytest.mark.parametrize("seed", range(9))
def test_a_session_that_keeps_its_table_advises_as_a_new_request_does(seed):
    session, rng = ddz.sessions.PlayAlong(seeded(seed)), random.Random(seed)
    while not (position := session.position).is_over:
        if move := session.advice().move:
            assert hint(position) == str(move)
            if mistake := ddz.explain(position, position.legal_moves()[0]).better:
                assert mistake == move
        session.step(move or rng.choice(position.legal_moves()))


def test_a_busy_machine_finds_the_same_defence(monkeypatch):
    idle = ddz.sessions.PlayAlong(LONG_DEFENCE).advice()
    slow_down(monkeypatch)
    assert ddz.sessions.PlayAlong(LONG_DEFENCE).advice() == idle
    assert idle.is_shortest


def drop_parts(sentence):
    """Only a page gets those."""
    del sentence["parts"]
    for value in sentence["values"].values():
        if isinstance(value, dict):
            drop_parts(value)


def test_all_give_the_same_advice_in_a_real_game(cli, monkeypatch):
    on_the_page = served("advise", hand=HANDS[2], seat=2, landlord=0, moves=["3", "4"], rules="house")
    slow_down(monkeypatch)
    printed = json.loads(cli(f"advise {HANDS[2]} --seat 2 --landlord 0 --moves 3,4 --rules house --json").out)
    advice = ddz.advise(HANDS[2], seat=2, landlord=0, moves="3, 4")
    for idea in (idea for move in on_the_page["moves"] for idea in move["ideas"]):
        drop_parts(idea)
    assert (on_the_page, printed["move"], printed["is_cut_short"]) == (printed, str(advice.move), advice.is_cut_short)


@pytest.mark.usefixtures("quick_judgements")
def test_all_find_the_same_mistakes(cli, monkeypatch, tmp_path):
    game = late_game(["3KK", "A", "56"], "3")
    (tmp_path / "game.json").write_text(game.to_json())
    on_the_page = served("review", record=game.to_json())
    slow_down(monkeypatch)
    printed = json.loads(cli(f"review '{tmp_path / 'game.json'}' --json").out)
    verdicts = [(each.mistake, each.better and str(each.better)) for each in ddz.review(game).moves]
    assert verdicts[-1] == (True, "KK")
    for review in on_the_page, printed:
        assert [(each["mistake"], each["better"]) for each in review["moves"]] == verdicts
