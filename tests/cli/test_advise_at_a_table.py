"""`ddz advise` from the table alone and with shown hands, and the arena with the apps' options."""

import json

import pytest

import ddz
from support.games import HANDS
from support.tables import TABLE

START = "advise 4666TTKKK2 --seat 1 --landlord 0 --rules standard --unseen 3345899JJQQAA22BR"
REPLY = f"{START} --sizes 9,10,8 --last 555+3"
SHOWN = f"advise {HANDS[2]} --seat 2 --landlord 0 --kitty 2BR --shown 0:5 --rules house --time-limit 0.001 --json"


@pytest.mark.parametrize("flags", ["--last-by 0 --known 0:A2", "--last-by 地主 --known landlord:2A"])
def test_the_flags_give_the_librarys_advice(cli, flags):
    fields, advice = json.loads(cli(f"{REPLY} {flags} --json").out), ddz.advise(ddz.View.from_table(**TABLE))
    assert [(each["move"], each["chance"]) for each in fields["moves"]] == [
        (str(each.move), each.chance) for each in advice.moves
    ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (START, "--unseen needs --sizes"),
        (f"{START} --sizes 9,ten,8", "three numbers"),
        (f"{START} --sizes 9,10,9", "the unseen cards come to 17, but the other two hands to 9 + 9 = 18"),
        (f"{START} --sizes 9,8,8", "error: --sizes gives seat 1"),
        (f"{START} --hand-sizes=9,8,8", "error: --hand-sizes gives seat 1"),
        (REPLY, "--last-by must be given"),
        (f"{REPLY} --last-by next", "doesn't say which seat"),
        (f"{REPLY} --last-by 0 --moves 3", "doesn't go with --moves"),
        (f"{REPLY} --last-by 0 --known A2", "SEAT:CARDS"),
        (f"{REPLY} --last-by 0 --known 0:A --known landlord:2", "names a seat twice"),
        (f"advise {HANDS[0]} --last 3", "--last needs --unseen"),
        (f"advise {HANDS[0]} --shown 1:6", "2<=x<=5"),
        (f"advise {HANDS[0]} --shown 1", "--known must have all of it"),
        (f"advise {HANDS[0]} --super-double --no-doubling", "needs doubling"),
        (f"{SHOWN} --known 0:{HANDS[0]} --moves TT,pass", "doesn't hold what it has played"),
    ],
)
def test_refusals(cli, command, cause):
    run = cli(command)
    assert run.status == 2
    assert cause in " ".join(run.err.split())


def test_a_shown_hand_may_be_as_dealt_or_as_now(cli):
    hands = HANDS[0], f"{HANDS[0]}2BR", f"{HANDS[0][2:]}2BR"
    first, *others = (json.loads(cli(f"{SHOWN} --known 0:{hand} --moves 33,pass").out)["others"] for hand in hands)
    assert others == [first, first]
    assert first[0]["counts"] == list(ddz.Hand(hands[-1]).counts)


def test_a_super_double_settles_the_rules(cli):
    fields = json.loads(cli(f"advise {HANDS[2]} --seat 2 --landlord 0 --doubles 超级加倍 --json").out)
    assert fields["switches"] == {"doubling": True, "super_double": True}
    assert {each["move"] for each in fields["moves"]} == {"pass", "double", "super double"}


def test_the_dialogue_asks_for_the_table(cli):
    table = ["3345899JJQQAA22BR", "8", "555+3", "2"]
    typed = ["4666TTKKK2", "3", "3345899KK", table[0], "17", "14", "555+3", "1", *table, "KK", "A2", "KKK+4", "undo"]
    out = " ".join(cli("advise -i --rules standard", *typed, "undo", "quit").out.split())
    for said in "Type a number from 1 to 16", "That can't all be so", "can't hold KK", "Taken back: KKK+4":
        assert said in out
    assert out.count("Best:") == 2
    assert "Nothing is taken back" in out


def test_undo_goes_back_one_question(cli):
    start, table = ["4666TTKKK2", "3", "3345899JJQQAA22BR"], ["8", "555+3", "2", "A2", "quit"]
    straight = cli("advise -i --rules standard", *start, *table).out
    out = cli("advise -i --rules standard", "undo", *start, "14", "555+3", "1", *["undo"] * 3, *table).out
    asked = ["Your cards:", "A hand of 10", "Who is the landlord?", "That can't all be so", "Who played it?"]
    assert [out.count(question) for question in asked] == [2, 1, 1, 1, 3]
    assert "Best:" in out
    assert out.partition("> A2")[2] == straight.partition("> A2")[2]


def test_the_arena_plays_saves_and_resumes_with_the_options(cli, tmp_path):
    match = f"arena greedy random --no-shuffle --super-double -j 1 --json --save {tmp_path}/games"
    cli(f"{match} --shown 1:5 --deals 1")
    fields = json.loads(cli(f"{match} --shown 1:5 --deals 2 --resume").out)
    games = [ddz.Game.from_json(line) for line in (tmp_path / "games").read_text().splitlines()]
    rules = ddz.Rules(doubling=True, super_double=True, shuffle=False)
    assert (fields["shown"], [(game.shown, game.rules) for game in games]) == ([[1, 5]], [({1: 5}, rules)] * 4)
    assert cli(f"{match} --deals 3 --resume").status == 2
    again = ddz.arena.run(["greedy", "random"], deals=tmp_path / "games", rules=rules, shown={1: 5}, jobs=1)
    assert again.bots[0].overall.score.mean == fields["bots"][0]["overall"]["score"]["mean"]
    with pytest.raises(ddz.ArgumentError, match="other shown hands"):
        ddz.arena.run(["greedy", "random"], deals=tmp_path / "games", rules=rules, jobs=1)
