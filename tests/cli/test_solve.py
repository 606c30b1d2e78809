import json
import re

import pytest

import ddz
from ddz.cli.options import rule_arguments

PUZZLE = "RAQQJJT999844 B22AAT886633"


def test_the_puzzle(cli):
    status, out, err = cli(f"solve {PUZZLE}")
    assert (status, out.splitlines()[-1], err) == (0, "win for the landlord: play 8", "")


def test_solve_as_json(cli):
    status, out, _ = cli("solve 3 '4 a a' 5 --landlord 0 --turn 1 --last 22 --last-by 0 --ban bomb --json")
    answer = json.loads(out)
    assert (status, out.count("\n"), type(answer.pop("nodes"))) == (0, 1, int)
    assert answer == {
        "outcome": "loss",
        "move": "pass",
        "chance": 0.0,
        "likely_move": "pass",
        "hands": ["3", "4AA", "5"],
        "landlord": 0,
        "turn": 1,
        "last": "22",
        "last_by": 0,
        "rules": "house",
        "ban": ["bomb"],
    }


def test_every_move(cli):
    answer = json.loads(cli(f"solve {PUZZLE} --all --threads 2 --json").out)
    assert (answer["outcome"], answer["move"], len(answer["moves"])) == ("win", "8", 24)
    assert [each for each in answer["moves"] if each["outcome"] != "loss"] == [
        {"move": "8", "outcome": "win", "chance": 1.0}
    ]
    assert cli("solve 34 5 --all").out.endswith("every move loses against best play\n  loss: 3 4\n")


def test_a_pass_can_be_the_winning_move(cli):
    out = cli("solve 34K 56 3 --landlord 1 --last Q --last-by 2 --turn 0").out
    assert out.splitlines()[-1] == "win for the peasants: pass"


@pytest.mark.parametrize("flags", ["", "--all"])
def test_a_limit_gives_unknown(cli, flags):
    status, out, _ = cli(f"solve {PUZZLE} --time-limit 0 --json {flags}")
    assert (status, json.loads(out)["outcome"], json.loads(out)["move"]) == (3, "unknown", None)


def test_a_file_in_place_of_the_hands(cli, tmp_path):
    (tmp_path / "levels.csv").write_text("34 5")
    status, _, err = cli(f"solve {tmp_path / 'levels.csv'}")
    assert (status, "put --file before its name" in err) == (2, True)


@pytest.mark.parametrize("flags", ["", "--all", "--tree 1", "-i"])
def test_advice_doesnt_dawdle(cli, flags):
    assert re.search(r"play (33|QQ)\b", cli(f"solve 33QQ 8TK {flags}").out)


def test_a_switch_for_kickers(cli):
    assert cli("classify 3333BR").status == 2
    assert cli("classify 3333BR --joker-kickers").status == 0
    assert cli("classify 3333BR --rules loose --no-joker-kickers").status == 2
    assert "rules   house (both jokers as kickers: yes)" in cli("solve 3 4 --joker-kickers").out


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (ddz.Rules(plane_kickers="each", max_equal_kickers=3), "standard"),
        (ddz.Rules(max_equal_kickers=2, quad_as_pairs=True, banned=["bomb"]), "custom"),
        (ddz.Rules.named("loose").replace(joker_kickers=False), "custom"),
        (ddz.Rules(bidding="auction", springs=False), "house"),
    ],
)
def test_rules_go_to_flags_and_come_back_from_json(cli, rules, name):
    answer = json.loads(cli(f"solve 3 4 --json {' '.join(rule_arguments(rules))}").out)
    preset = ddz.Rules() if name == "custom" else ddz.Rules.named(name)
    assert (answer["rules"], preset.replace(banned=answer["ban"], **answer.get("switches", {}))) == (name, rules)


ROCKET = "699 89KKKABR 22 --landlord 0 --turn 1 --last A --last-by 2 --best-score"


@pytest.mark.parametrize("flags", ["", "--all", "--all --shortest", "--tree 1"])
def test_the_best_score(cli, flags):
    answer = json.loads(cli(f"solve {ROCKET} --json {flags}").out)
    position = ddz.Position("699", "89KKKABR", "22", landlord=0, turn=1, last="A", last_by=2)
    moves = {str(move): each.doublings for move, each in ddz.analyze(position, best_score=True).items()}
    assert (answer["outcome"], answer["doublings"], moves[answer["move"]], moves["B"]) == ("win", 1, 1, 0)
    assert all(each["doublings"] == moves[each["move"]] for each in answer.get("moves", ()))
    assert "best score: 1 doubling, so the stake ×2" in cli(f"solve {ROCKET} {flags}").out


def test_the_best_score_in_the_other_modes(cli, tmp_path):
    assert "BR[×2]" in cli(f"solve {ROCKET} -i", "moves").out
    assert "loses least: pass" in cli("solve 333345 6666K --last 2 --best-score").out
    assert "To lose least: pass." in cli("solve 333345 6666K --last 2 --best-score -i").out
    (tmp_path / "f").write_text("33334 5")
    header, row = cli(f"solve --file {tmp_path / 'f'} --csv --best-score --rules house -j 1").out.splitlines()
    assert (header.split(",")[-1], row.split(",")[-1]) == ("doublings", "1")
    assert "doublings" not in cli("solve 33334 5 --json").out
    status, out, _ = cli(f"solve {PUZZLE} --best-score --time-limit 0 --json")
    assert (status, json.loads(out)["doublings"]) == (3, None)


def test_why_a_move_loses(cli):
    status, out, _ = cli("solve 34KK 522 --why kk")
    assert (status, "Why KK loses:\n  Keep control: KK gives up the lead for good." in out) == (0, True)
    assert "\n  The refutation: the peasant plays 22.\n" in out
    assert "the landlord is left with two low singles: 3, 4." in " ".join(out.split())


def test_why_in_json_has_the_librarys_fields(cli):
    fields = json.loads(cli("solve 4QQAA 72 8KK --landlord 0 --why QQ --json").out)
    said = ddz.explain(ddz.Position("4QQAA", "72", "8KK", landlord=0), "QQ")
    assert set(fields["why"]) == set(vars(said)) - {"position"}
    assert (fields["outcome"], fields["why"]["outcome"], fields["why"]["plan"]) == ("win", "win", ["QQ", "AA", "4"])
    assert fields["why"]["reason"]["message"] == str(said.reason)


def test_why_at_a_limit(cli):
    status, out, _ = cli("solve RAQQJJT999844 B22AAT886633 --why QQ --time-limit 0")
    assert (status, out.splitlines()[-1]) == (3, "There was no time to see whether QQ wins.")


@pytest.mark.parametrize(
    ("flags", "message"), [("--why Q", "--why: seat 0 doesn't hold Q"), ("--why 3 -i", "doesn't go with --why")]
)
def test_why_refused(cli, flags, message):
    status, out, err = cli(f"solve 34KK 522 {flags}")
    assert (status, out, message in err) == (2, "", True)
