"""Where nobody has named the rules, no answer depends on a choice that the person wasn't offered."""

import csv
import io
import json
import re

import pytest

import ddz

QUESTION = "Which do you play by? 1 house, 2 standard (Enter)"
HANDS = ["3334445556789TJQKA22", "34666777888999TJQ", "5TTJJQQKKKAAA22BR"]
TO_THE_PLANE = "TJQKA,pass,pass,22,pass,pass,6,pass,pass"
LANDLORD = f"advise {HANDS[0]} --moves {TO_THE_PLANE}"
PEASANT = f"advise {HANDS[2]} --seat 2 --landlord 0"


def screens(run):
    assert (run.status, run.err) == (0, "")
    return [" ".join(part.split()) for part in re.split(r"^> .*\n", run.out, flags=re.MULTILINE)]


def both(out):
    """The answer under house, and that under standard."""
    _, house, standard = re.split(r"^If you play by (?:house|standard):\n", out, flags=re.MULTILINE)
    return house.strip(), standard.strip()


def written(tmp_path, moves):
    path = tmp_path / "game.txt"
    path.write_text("landlord: {}\nnext: {}\nprevious: {}\n".format(*HANDS) + moves)
    return path


@pytest.fixture
def solved(monkeypatch):
    """The rules of each position that the solver is asked about."""
    rules, solve = set(), ddz.Solver.solve

    def watched(solver, position, **options):
        rules.add(position.rules)
        return solve(solver, position, **options)

    monkeypatch.setattr(ddz.Solver, "solve", watched)
    return rules


@pytest.mark.parametrize("flags", ["", "--all", "--tree 1", "--why 55", "--shortest", "--best-score"])
@pytest.mark.parametrize("hands", ["55566677 2222B", "444455 BR", "666777888KA BR"])
def test_solve_prints_what_each_set_would(cli, hands, flags):
    flags = flags.replace("55", "666" if hands.startswith("6") else "55")
    named = [cli(f"solve {hands} {flags} --rules {name}").out.split("\n", 3)[3] for name in ("house", "standard")]
    status, out, err = cli(f"solve {hands} {flags}")
    assert (status, err, both(out)) == (0, "", tuple(each.strip() for each in named))


def test_it_solves_twice_only_where_a_hand_holds_a_play_that_one_set_lacks(cli, solved):
    assert "standard" not in cli("solve RAQQJJT999844 B22AAT886633").out
    assert len(solved) == 1
    assert cli("solve 3 444455").out.endswith("rules   house or standard\nwin for the landlord: play 3\n")
    assert len(solved) == 2


def test_named_rules_get_one_answer(cli, monkeypatch):
    assert "standard" not in cli("solve 444455 BR --rules house").out
    monkeypatch.setenv("DDZ_RULES", "house")
    assert "standard" not in cli("solve 444455 BR").out
    assert QUESTION not in cli("solve 444455 BR -i").out


def test_bans_name_no_rule_set(cli):
    assert "If you play by standard without triple_pair:" in cli("solve 444455 BR --ban triple_pair").out


@pytest.mark.parametrize("arguments", ["444455 BR --why 4444+55", "666677 BR --last 4444+55"])
def test_a_move_among_the_arguments_settles_the_rules(cli, arguments):
    assert cli(f"solve {arguments}") == cli(f"solve {arguments} --rules standard")
    assert json.loads(cli(f"solve {arguments} --json").out)["rules"] == "standard"


@pytest.mark.parametrize(
    "command", ["solve 444455 BR", "grade 444455 BR", "moves 444455", "classify 4444+56", LANDLORD]
)
def test_a_program_gets_one_answer_which_names_its_rules(cli, command):
    assert json.loads(cli(f"{command} --json").out) == json.loads(cli(f"{command} --json --rules house").out)
    assert json.loads(cli(f"{command} --json").out)["rules"] == "house"


def test_the_rows_of_a_file(cli, tmp_path):
    path = tmp_path / "levels.csv"
    path.write_text("name,hands,rules,last\na,444455 BR,,\nb,444455 BR,house,\nc,3 444455,,\nd,666677 3,,4444+55\n")
    rows = [line.split("  ", 2)[::2] for line in cli(f"solve --file {path} -j 1").out.splitlines()]
    assert [[name, verdict.split(" for")[0]] for name, verdict in rows] == [
        ["a", "[house] loss"],
        ["a", "[standard] win"],
        ["b", "loss"],
        ["c", "win"],
        ["d", "win"],
    ]
    assert "[standard] level 1" in cli(f"grade --file {path} -j 1").out
    for command in "solve", "grade":
        results = csv.DictReader(io.StringIO(cli(f"{command} --file {path} -j 1 --csv").out))
        assert [row["rules_used"] for row in results] == ["house", "house", "house", "standard"]


def test_grades_and_sheets(cli):
    house, standard = both(cli("grade 444455 BR").out)
    assert (house.startswith("no level"), "4444+55" in standard) == (True, True)
    assert re.findall(r"rules: (\w+)", cli("grade 444455 BR --html").out) == ["house", "standard"]
    assert cli("generate -n 3 -j 1 --html") == cli("generate -n 3 -j 1 --html --any-rules")


def test_moves_and_classify(cli):
    assert cli("moves 444455").out.splitlines()[-2:] == ["4444", "4444+55\tonly under standard"]
    assert cli("classify 444455").out.startswith("If you play by standard:\n4444+55: four_singles")
    assert cli("classify 444456").out.startswith("4444+56: four_singles")
    house, standard = both(cli("classify 3334445556667788").out)
    assert ("plane_pairs" in house, "plane_singles" in standard) == (True, True)


@pytest.mark.parametrize(("answer", "advice"), [("1", "is lost"), ("house", "is lost"), ("", "play 4444+55")])
def test_the_play_along_asks_once(cli, answer, advice):
    shown = screens(cli("solve 444455 BR -i", "3", "moves", answer, "new", "444455", "BR", "", "", "", "quit"))
    assert (QUESTION in shown[0], shown[1].startswith("Type one of: 1, 2"), advice in shown[3]) == (True, True, True)
    assert (advice in shown[-2], any(QUESTION in each for each in shown[3:])) == (True, False)


def test_a_move_answers_the_question_too(cli):
    assert "You have won." in screens(cli("solve 444455 BR -i", "5 5 4 4 4 4"))[1]


def test_the_play_along_asks_nothing_while_the_answers_agree(cli):
    out = cli("solve 3 444455 -i", "").out
    assert (QUESTION in out, "You have won." in out) == (False, True)


def test_a_pass_among_the_plays_says_nothing_of_the_bidding(cli):
    assert "bidding" not in cli("solve 34 5 --last 2 -i --lang en", "不抢").out


def test_a_level_that_is_typed_in_may_have_either_sets_play_on_the_table(cli):
    shown = screens(cli("solve -i", "666677", "3", "", "", "4444+55"))
    assert ("Rules: standard" in shown[5], "play 6666+77" in shown[5]) == (True, True)


def test_advise_prints_both(cli):
    house, standard = both(cli(LANDLORD).out)
    assert ("333444555+789" in house, "Best: 333444555+789" in standard) == (False, True)


def test_the_moves_of_advise_settle_the_rules_and_the_bidding(cli):
    assert cli(f"{PEASANT} --moves 333444555+679,pass").out.startswith("Rules: standard\n")
    for history, flags in [
        ("--seat 1 --bids 叫地主", "--bidding-rule rob"),
        ("--seat 2 --moves 'call, rob'", "--bidding-rule rob"),
        ("--seat 2 --landlord 0 --doubles pass", "--doubling"),
        ("--seat 2 --landlord 0 --moves 加倍", "--doubling"),
        ("--seat 2 --landlord 0 --moves 不加倍", "--doubling"),
    ]:
        run = cli(f"advise {HANDS[2]} {history} --json")
        assert (run.status, run) == (0, cli(f"advise {HANDS[2]} {history} {flags} --json"))
    assert cli(f"advise {HANDS[2]} --seat 1 --bids call --bidding-rule once").status == 2


def test_an_opponents_real_move_is_taken_and_undoing_it_opens_the_rules_again(cli):
    shown = screens(cli(f"{PEASANT} -i", "333444555+67", "undo", "333444555+679", "666777888+34", "666777888+349"))
    assert shown[1].startswith("Rules: house Move by your partner")
    assert "Rules: house or standard" in shown[2]
    assert shown[3].startswith("Rules: standard Move by your partner")
    assert shown[4].startswith("34666777888 is not a play")
    assert "Best: BR" in shown[5]  # a sure win, and the one with the most points


def test_named_rules_can_be_changed_without_typing_the_game_again(cli):
    typed = "333444555+679", "rules standard", "333444555+679", "rules house"
    shown = screens(cli(f"{PEASANT} -i --moves 22,pass,pass --rules house", *typed))
    assert "To go on under them now, type: rules standard" in shown[1]
    assert shown[2].startswith("Rules: standard")
    assert shown[3].startswith("Move by your partner")
    assert shown[4].startswith("The game so far doesn't fit those rules")


@pytest.mark.parametrize(("first", "name"), [("加倍", "double"), ("不加倍", "pass")])
def test_a_call_and_a_double_settle_the_bidding_in_the_dialogue(cli, first, name):
    typed = "不叫", "叫地主", "不抢", "", first, "不加倍", "不加倍", "3"
    shown = screens(cli(f"advise {HANDS[2]} --seat 2 -i --rules standard --lang en", *typed))
    assert "(bidding: rob)" in shown[2]
    assert ("doubling: yes" in shown[5], shown[5].startswith(f"you (next): {name}")) == (True, True)
    assert "Your move" in shown[8]


def test_a_written_game_is_reviewed_under_the_rules_that_it_shows(cli, tmp_path):
    path = written(tmp_path, "333444555+679, 666777888+349")
    assert cli(f"review {path} --time-limit 0").out.startswith("Rules: standard\n")
    assert json.loads(cli(f"review {path} --time-limit 0 --json").out)["rules"] == "standard"


def test_a_fault_after_an_apps_play_is_reported_where_it_is(cli, tmp_path):
    assert "move 2" in cli(f"review {written(tmp_path, '333444555+679, 666')}").err


def test_a_review_prints_both(cli, tmp_path):
    house, standard = both(cli(f"review {written(tmp_path, f'{TO_THE_PLANE},7,T')}").out)
    assert ("333444555+789" in house, "333444555+789 kept it" in " ".join(standard.split())) == (False, True)


def save_of(tmp_path, seat, **play):
    record = json.loads(ddz.Game(hands=HANDS, landlord=0).to_json())
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record | {"play": {"version": 1, "seat": seat, "bot": "greedy"} | play}))
    return path


def test_a_new_game_is_saved_with_its_rules_open(cli, tmp_path):
    for name, flags, is_open in ("a", "", True), ("b", "--rules house", False):
        cli(f"play --seed 3 --bot greedy --save {tmp_path / name} {flags}")
        assert json.loads((tmp_path / name).read_text())["play"].get("open_rules", False) == is_open


def test_the_persons_play_settles_a_game_against_bots(cli, tmp_path):
    assert "is not a play" in cli(f"play {save_of(tmp_path, 0)}", "333444555+679").out
    path = save_of(tmp_path, 0, open_rules=True)
    assert "Rules: standard" in cli(f"play {path}", "333444555+679").out
    game = ddz.Game.from_json(path.read_text())
    assert (game.rules, str(game.moves[0])) == (ddz.Rules.named("standard"), "333444555+679")
    assert "open_rules" not in path.read_text()


@pytest.mark.parametrize(("answer", "play"), [("house", "333444555+67"), ("standard", "333444555+678")])
def test_no_bot_settles_the_rules(cli, tmp_path, module_of, answer, play):
    module_of("""
        def act(view):
            planes = [move for move in view.legal_moves() if str(move).startswith("333444555+")]
            return planes[0] if planes else "pass"
    """)
    shown = screens(cli(f"play {save_of(tmp_path, 2, open_rules=True)} --bot mine:act", answer))
    assert (QUESTION in shown[0], "landlord:" in shown[0], f"landlord: {play} " in shown[1]) == (True, False, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_call_and_a_double_settle_the_bidding_against_bots(cli, tmp_path, module_of, seed):
    module_of("def act(view):\n    return view.legal_moves()[1 if str(view.legal_moves()[-1]) == 'bid 3' else 0]")
    cli(f"play --seed {seed} --bot mine:act --rules house --save {tmp_path / 'f'}", "叫地主", "加倍")
    game = ddz.Game.from_json((tmp_path / "f").read_text())
    assert (game.rules.bidding, game.seed, game.landlord, game.doubled[0]) == ("rob", seed, 0, True)
