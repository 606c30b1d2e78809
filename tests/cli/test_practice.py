"""`ddz review --practice` and `ddz practice`."""

import json
from datetime import date, timedelta

import pytest

import ddz
from support import DATA
from support.games import badly_played

GAME = badly_played()


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.json"
    play = {"version": 1, "seat": 0, "bot": "greedy"}
    path.write_text(json.dumps(json.loads(GAME.to_json()) | {"play": play}), encoding="utf-8")
    return path


@pytest.fixture
def stored(games_folder):
    games_folder.parent.mkdir(parents=True, exist_ok=True)
    return games_folder.with_name("exercises.jsonl")


@pytest.fixture
def today(monkeypatch):
    class Calendar:
        day = date(2027, 1, 1)

        def today(self):
            return self.day

    monkeypatch.setattr("ddz.cli.practice.date", calendar := Calendar())
    return calendar


@pytest.mark.parametrize("word", ["hint", "why", "为什么"])
def test_a_hint_names_the_idea_and_is_no_answer(cli, saved, word):
    found = ddz.puzzles.exercises(GAME, seat=0)
    at = next(at for at, each in enumerate(found) if each.ideas)
    out = cli(f"review {saved} --practice", *["skip"] * at, word, "quit").out
    assert f"The idea to look for: {ddz.analysis.idea_title(found[at].ideas[0])}." in out
    assert "type: answer" in out
    assert "Can't read" not in out
    assert "Right answers" not in out


def test_marked_moves_are_replayed_and_the_failed_come_back(cli, saved, today):
    first, second, *rest = ddz.puzzles.exercises(GAME, seat=0)
    best = [str(each.judge(each.move).best) for each in (first, second, rest[0])]
    run = cli(f"review {saved} --practice", "9 9 9 9 9", best[0], "moves", str(second.move), "skip")
    assert (run.status, run.err) == (0, "")
    assert f"Exercise 1 of {2 + len(rest)}" in run.out
    assert f"No: {best[1]} is better." in run.out
    assert run.out.count("It comes back on 2027-01-02.") == 1
    assert "Right answers: 1 of 2." in run.out

    same_day = cli("practice", "answer").out
    assert f"Exercise 1 of {len(rest)}" in same_day
    assert f"The answer: {best[2]}." in same_day

    today.day += timedelta(1)
    later = cli("practice", best[1]).out
    assert f"Exercise 1 of {1 + len(rest)}" in later
    assert "It comes back on 2027-01-05." in later


@pytest.mark.parametrize(
    ("flags", "heading"),
    [
        ("--idea one_card", "Exercise 1 of 1"),
        ("--idea idea_one_card --lang zh", "第 1 题，共 1 题"),
        ("--idea one_card --lang ru", "Упражнение 1 из 1"),
    ],
)
def test_exercises_can_be_chosen_by_idea(cli, stored, today, flags, heading):
    stored.write_bytes((DATA / "exercises-1.jsonl").read_bytes())
    today.day = date(2027, 1, 5)
    out = cli(f"practice {flags}", "pass").out
    assert heading in out
    assert out.splitlines()[-1].split()[-2:] == ["1/3", "idea_one_card"]


def test_it_asks_for_the_rules_if_they_are_open_and_matter(cli, tmp_path):
    play = {"version": 1, "seat": 0, "bot": "greedy", "open_rules": True}
    game = ddz.Game(hands=["3333445678899TJQR", "4455566677788TT2B", "99TJJJQQQKKKAAA22"], kitty="KA2")
    for move in ("bid 3", "R"):
        game.step(move)
    (path := tmp_path / "open.json").write_text(json.dumps(json.loads(game.to_json()) | {"play": play}))
    out = cli(f"review {path} --practice", "standard").out
    assert out.index("Which do you play by?") < out.index("Rules: standard")


def test_with_nothing_stored_it_says_what_to_do(cli):
    assert "ddz review --practice" in cli("practice").out


def test_a_damaged_line_is_named_and_kept(cli, stored):
    stored.write_text("{\n", encoding="utf-8")
    assert "exercises.jsonl, line 1: bad record of an exercise" in cli("practice").err
    assert stored.read_text(encoding="utf-8") == "{\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("practice --idea luck", "idea_guard"),
        ("review - --practice", "Standard input is for your moves"),
        ("review --practice --json", "--practice doesn't go with --json"),
        ("generate --idea feed", "needs three players"),
    ],
)
def test_refusals(cli, arguments, cause):
    run = cli(arguments)
    assert run.status == 2
    assert cause in run.err


def test_an_idea_may_be_typed_as_it_is_printed(cli):
    title = str(ddz.analysis.idea_title("idea_guard"))
    run = cli(f'generate -n 1 --cards 6 --jobs 1 --json --idea "{title}"')
    assert "idea_guard" in json.loads(run.out)["ideas"]
