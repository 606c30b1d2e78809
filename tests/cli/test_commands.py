import json
import re
from pathlib import Path

import pytest

import ddz


def test_the_environment_sets_the_default_rules(cli, monkeypatch):
    monkeypatch.setenv("DDZ_RULES", "standard")
    assert cli("classify 333344").out.startswith("3333+44:")
    assert cli("classify 333344 --rules house").status == 2
    assert "The default is standard." in cli("rules").out
    monkeypatch.setenv("DDZ_RULES", "mine")
    assert cli("moves 3").err.startswith("error: DDZ_RULES: ")


def test_bans_repeat_and_take_commas(cli):
    assert cli("moves 33344 --ban pair,triple --ban triple_single").out.split() == ["3", "4", "333+44"]


def test_classify_a_reply_and_the_pass(cli):
    answer = json.loads(cli("classify 777888999TTT --last 333444555+JQK --rules loose --json").out)
    assert (answer["play"], len(answer["other_readings"])) == ("888999TTT+777", 2)
    assert cli("classify 不要 --lang en").out == "pass\n"


def test_rules_as_json(cli):
    assert list(json.loads(cli("rules --json").out)) == list(ddz.PRESETS)
    switches = json.loads(cli("rules standard --json").out)["standard"]
    assert switches.pop("plays") == 27471
    assert ddz.Rules(**switches) == ddz.Rules.named("standard")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve 3? 4", "'?' is not a card"),
        (f"solve {'3' * 1001} 4", "1,001 characters"),
        ("solve 3", "two or three hands"),
        ("solve 3 4 5 6", "quote a hand that has spaces"),
        ("solve 34/56", "only a space between them"),
        ("solve 34 / 56", "only a space between them"),
        ("solve 34 VS 56", "only a space between them"),
        ("solve -", "put --file before its name"),
        ("solve 333 33", "5 cards of rank 3"),
        ("solve 3 ''", "is empty"),
        ("solve 3 4 5", "--landlord must be given"),
        ("solve 3 4 5 --landlord 0 --last 6", "--last-by must be given"),
        ("solve 3 4 --turn 2", "--turn, a seat, must be from 0 to 1"),
        ("solve 3 4 --last 56", "56 is not a play"),
        ("solve 3 4 --last 5 --last-by 0", "which is to move"),
        ("solve 3 4 --time-limit -1", "time"),
        ("solve 3 4 --time-limit nan", "time"),
        ("solve 3 4 --threads 0", "threads"),
        ("solve 3 4 --rules mine", "house, pagat, standard"),
        ("solve 3 4 --ban single", "can't be banned"),
        ("solve --file nowhere.csv", "can't read nowhere.csv: No such file"),
        ("solve --file docs", "can't read docs: "),
        ("solve --file docs/levels.csv --jobs 0", "--jobs must be from 1"),
        ("solve --file docs/levels.csv --time-limit -1", "--time-limit must"),
        ("solve 3 --interactive", "two or three hands"),
        ("classify 3456", "at least 5 ranks"),
        ("classify 333444555789 --rules house", "--rules standard"),
        ("classify 3 --last 4", "doesn't beat"),
        ("moves 3-7", "could be two cards"),
        ("rules mine", "house, pagat, standard"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    status, out, err = cli(arguments)
    assert (status, out) == (2, "")
    assert re.fullmatch(f"error: .*{re.escape(cause)}.*\n", err)


@pytest.mark.parametrize(
    "arguments",
    [
        "solve",
        "solve 3 4 --turn one",
        "solve 3 4 --tree 0",
        "solve 3 4 --lang fr",
        "solve 3 4 --jobs 2",
        "solve 3 4 --file f",
        "solve -i --json",
        "solve --file f --tree 1",
        "solve --file f --csv --json",
        "solve --file f --encoding hex",
        "moves 3 --nothing",
        "nothing",
    ],
)
def test_bad_usage(cli, arguments):
    status, out, err = cli(arguments)
    assert (status, out) == (2, "")
    assert "Usage: ddz" in err


@pytest.mark.parametrize("command", ["", "solve", "classify", "moves", "rules"])
def test_help_is_plain_and_its_examples_run(cli, command, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2] / "docs")  # which has levels.csv
    status, out, _ = cli(f"{command} --help")
    examples = re.findall(r"^ +ddz (.*)", out, re.MULTILINE)
    assert (status, out.isascii(), "\x1b" in out) == (0, True, False)
    assert examples
    assert [cli(example).status for example in examples] == [0] * len(examples)


def test_the_examples_of_the_commands_that_save_run(cli, monkeypatch, tmp_path, module_of):
    module_of("def act(view):\n    return view.legal_moves()[-1]")
    monkeypatch.chdir(tmp_path)
    for command, brief in [("arena", "--deals 2 -j 1"), ("play", ""), ("review", "--time-limit 0")]:
        examples = re.findall(r"^ +ddz (.*)", cli(f"{command} --help").out, re.MULTILINE)
        briefly = [example if "--practice" in example else f"{example} {brief}" for example in examples]
        assert {cli(example).status for example in briefly} in ({0}, {3}, {0, 3})


def test_the_version(cli):
    assert re.fullmatch(r"ddz \d+\.\d+\S*\n", cli("--version").out)
