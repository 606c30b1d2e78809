import json
import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

import ddz
from support.clocks import slow_down
from support.games import HANDS

PEASANT = f'advise {HANDS[2]} --seat 2 --landlord 0 --kitty 2BR --moves "33, pass"'


def screens(run):
    assert (run.status, run.err) == (0, "")
    return [" ".join(part.split()) for part in re.split(r"^> .*\n", run.out, flags=re.MULTILINE)]


def test_json_has_the_librarys_fields(cli):
    fields = json.loads(cli(f"{PEASANT} --json").out)
    advice = ddz.advise(HANDS[2], seat=2, landlord=0, kitty="2BR", moves="33, pass")
    assert (fields["move"], fields["unseen"]) == (str(advice.move), str(advice.unseen))
    assert ddz.Rules.named(fields["rules"]).without(*fields.pop("ban")) == advice.rules
    assert all(hasattr(advice, name) for name in fields)
    assert [each["chance"] for each in fields["moves"]] == [each.chance for each in advice.moves]
    assert fields["others"][0]["chances"] == list(advice.others[0].chances)


def test_text_has_the_best_few_and_the_cards_still_out(cli):
    out = cli(f"{PEASANT} --top 3").out
    assert len(re.findall(r"^\S+ +\d+% +[-+]\d", out, re.MULTILINE)) == 3
    assert re.search(r"still out +3 +4 .* B +R\nhow many +2 +4 .* 1 +1\nlandlord, % .* 100 100\nnext, % .* 0 +0\n", out)
    assert "every possible deal" not in out


def test_a_sure_win(cli):
    assert "It wins against every possible deal" in cli(f"advise {HANDS[0]} --landlord 0 --kitty 2BR").out


def test_a_proof_that_was_cut_short_is_said_to_be(cli):
    assert "reached its limit, so there may be one" in cli(f"{PEASANT} --time-limit 0").out


def test_a_busy_machine_gives_the_same_advice(cli, monkeypatch):
    idle = cli(f"advise {HANDS[0]} --landlord 0 --kitty 2BR")
    slow_down(monkeypatch)
    assert cli(f"advise {HANDS[0]} --landlord 0 --kitty 2BR") == idle


def test_a_sure_win_is_named_though_points_put_it_far_down(cli, monkeypatch):
    advice = ddz.advise(HANDS[0], landlord=0, kitty="2BR", effort=20)
    sure, risky = advice.moves[0], replace(advice.moves[-1], is_sure=False, is_sure_if_partner_passes=False)
    monkeypatch.setattr(ddz.sessions.Advisor, "advice", lambda *_, **__: replace(advice, moves=(risky, sure)))
    out = " ".join(cli(f"advise {HANDS[0]} --landlord 0 --kitty 2BR --rules house --top 1").out.split())
    assert f"sure win Best for points: {risky.move}. But {sure.move} wins against every possible deal" in out


@pytest.mark.parametrize("flags", ["previous", "上家", "地主上家", "'крестьянин 2'", "previous --landlord 0"])
def test_the_seat_may_be_a_role(cli, flags):
    by_role = cli(f'advise {HANDS[2]} --seat {flags} --kitty 2BR --moves "33, pass" --json --time-limit 0')
    assert (by_role.status, by_role) == (0, cli(f"{PEASANT} --json --time-limit 0"))


@pytest.mark.parametrize("lang", ["en", "zh", "ru"])
@pytest.mark.parametrize("columns", [50, 80])
def test_it_fits_the_terminal(cli, monkeypatch, lang, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    assert max(map(cell_len, cli(f"{PEASANT} --lang {lang}").out.splitlines())) <= columns


@pytest.mark.parametrize(
    ("flags", "moves"),
    [
        ("--seat 2 --bids '1, pass'", {"pass", "bid 2", "bid 3"}),
        ("--seat 1 --moves 'bid 2'", {"pass", "bid 3"}),
        ("--first-bidder 2 --bids 叫地主 --bidding-rule rob", {"pass", "rob"}),
        ("--landlord 1 --doubling --doubles double", {"pass", "double"}),
    ],
)
def test_bids(cli, flags, moves):
    fields = json.loads(cli(f"advise {HANDS[2]} {flags} --json").out)
    assert ({each["move"] for each in fields["moves"]}, fields["move"] in moves) == (moves, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"{HANDS[2]} --seat 2 --landlord 0 --moves 33", "seat 1 is to move, and yours is seat 2"),
        (f"{HANDS[2]} --seat 2 --landlord 0 --moves '44, 33'", "--moves, number 2: 33 doesn't beat 44"),
        (f"{HANDS[2]} --seat 2 --landlord 0 --moves '33 55'", "put commas between them"),
        (f"{HANDS[2]} --seat 2 --landlord 0 --moves 对3、对5 --lang en", "put commas between them"),
        (f"{HANDS[2]} --seat 2 --bids '1 pass'", "put commas between them"),
        (f"{HANDS[2]} --seat peasant", "or landlord, next or previous, not 'peasant'"),
        (f"{HANDS[2]} --seat next --bids 3", "give --seat as a number"),
        (f"{HANDS[2]} --moves 33", "give --landlord, or all the bids"),
        (f"{HANDS[2]} --landlord 0", "give them as --kitty"),
        (f"{HANDS[2]} --bids 'pass, pass, pass'", "the game is over"),
        (f"{HANDS[2]} --seat 3", "--seat, a seat, must be from 0 to 2"),
        (f"{HANDS[2]} --time-limit -1", "--time-limit must be"),
        ("", "Give your hand"),
        ("-i --landlord 1", "Give your hand"),
    ],
)
def test_bad_input(cli, arguments, message):
    status, out, err = cli(f"advise {arguments}")
    assert (status, out, message in err) == (2, "", True)


def test_a_hand_that_could_be_as_dealt_or_as_it_is_now_is_refused_or_asked_about(cli):
    command = "advise 3456789TJQKA3456B --landlord 0 --kitty 789 --moves '3, p, p, 4, p, p, 5, p, p' --rules house"
    status, out, err = cli(command)
    assert (status, out, "33445566778899TJQKAB" in err) == (2, "", True)
    for answer, hand in ("1", "│3 │4 │5 │6 │6 │7 │7 │"), ("as it is now", "│3 │3 │4 │4 │5 │5 │6 │6 │7 │8 │"):
        asked, advised = screens(cli(f"{command} -i", answer))[:2]
        assert ("as it was dealt, or as it is now?" in asked, hand in advised) == (True, True)


@pytest.mark.parametrize("word", ["why", "Hint", "提示"])
def test_another_dialogues_command_is_not_read_as_cards(cli, word):
    shown = screens(cli("advise 3345667899TJQKA2R -i --seat 1 --landlord 0 --rules house", word, "quit"))
    assert shown[1].startswith(f"{word!r} is not a command here. Commands: cards, undo, ")


def test_turn_by_turn_from_the_deal_to_the_end(cli):
    typed = [f"{HANDS[0]}2BRK", HANDS[0], "", "3", "1", "1", "3", "undo", "3", "", "2BR"]
    typed += ["333444555666777+89", "22", "", "undo", "cards", "", "", "BR", "", "", "2", "new", "quit"]
    shown = screens(cli("advise -i --rules house", *typed))
    assert "the hand has 21 cards" in shown[1]
    assert shown[4].startswith("Bid by the player before you (pass, 1, 2, 3)")
    assert shown[6].startswith("A bid must be above the last.")
    assert shown[7] == shown[9] == "Landlord: you. The kitty:"
    assert shown[10].startswith("You are the landlord, so type the three cards")
    assert "It wins against every possible deal" in shown[11]
    assert "22 doesn't beat" in shown[13]
    assert shown[15].startswith("Taken back: pass. Move by next (Enter for pass):")
    assert shown[16].startswith("still out")
    assert shown[-3].startswith("You have won.")
    assert shown[-2] == "Your cards:"


def test_undo_goes_back_before_the_moves_that_were_given(cli):
    shown = screens(cli(f"{PEASANT} -i", "undo", "undo", "undo", "AA"))
    assert shown[2] == "Taken back: 33. Move by landlord:"
    assert shown[3].startswith("Nothing is taken back: no move has been made.")
    assert shown[4].startswith("seat 0 can't have AA")
