import json
import shlex
import sys

import ddz
from support.systems import command_line

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
MOST_BYTES = 262_144

LEAD = {"own": [*range(0, 52, 3), 52, 53], "publiccard": [0, 3, 6], "history": [[], []]}
FIRST, NEXT = json.dumps({"requests": [LEAD], "responses": [], "data": ""}), '{"history": [[], []]}'


def test_it_answers_one_line(cli):
    assert cli("botzone", FIRST, NEXT) == (0, ddz.botzone.Responder().respond(FIRST) + "\n", "")


def test_it_keeps_running_and_a_bots_prints_stay_out_of_the_way(cli, module_of):
    module_of("def act(view):\n    print('thinking')\n    return view.legal_moves()[0]")
    status, out, err = cli("botzone mine:act --keep-running", FIRST, "", NEXT)
    assert out.splitlines() == ['{"response": [0]}', KEEP_RUNNING, '{"response": [3]}', KEEP_RUNNING]
    assert (status, err) == (0, "thinking\n" * 2)


def test_bad_input_and_a_bots_fault(cli, module_of):
    module_of("def act(view):\n    return 'pass'")
    for typed, cause in ((), "input ended"), (["x"], "not a JSON object"), ([" " * (MOST_BYTES + 1)], "longer than"):
        status, out, err = cli("botzone", *typed)
        assert (status, out, cause in err) == (2, "", True)
    status, out, err = cli("botzone mine:act", FIRST)
    assert (status, out, "illegal move" in err) == (1, "", True)


def test_both_ends_together_play_as_the_bot_itself_does(cli):
    name = "botzone:" + command_line([sys.executable, "-m", "ddz", "botzone", "greedy", "--keep-running"])
    piped, direct = (
        json.loads(cli(f"arena {shlex.quote(bot)} random --rules pagat --deals 1 --jobs 1 --json").out)["bots"][0]
        for bot in (name, "greedy")
    )
    assert (piped["overall"], piped["moves"]) == (direct["overall"], direct["moves"])


def test_play_says_which_rules_a_program_needs(cli):
    status, _, err = cli("play --bot botzone:nothing --seed 1")
    assert (status, "--rules must be pagat" in err) == (2, True)


def test_the_command_that_resumes_a_game_quotes_the_program(cli, tmp_path):
    bot, path = "botzone:./bot --fast; x", tmp_path / "game.json"
    out = cli(shlex.join(["play", "--bot", bot, "--rules", "pagat", "--seed", "3", "--save", str(path)]), "quit").out
    assert shlex.split(out.splitlines()[-1])[-2:] == ["--bot", bot]
    status, _, err = cli(shlex.join(["play", str(path)]))
    assert (status, "never starts a program" in err) == (2, True)
