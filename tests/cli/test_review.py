import json
from pathlib import Path

import pytest

import ddz
from support import DATA
from support.clocks import slow_down

EXAMPLE = Path(__file__).parents[2] / "docs/game.json"


def landlord_wins(position):
    if position.is_over:
        return position.winner == position.landlord
    return (ddz.solve(position).outcome == "win") == (position.turn == position.landlord)


def test_json(cli):
    status, out, _ = cli(f"review {EXAMPLE} --json --time-limit 60")
    review, game = json.loads(out), ddz.Game.from_json(EXAMPLE.read_text())
    position = ddz.Position(*review["hands"], landlord=review["landlord"], turn=review["landlord"])
    assert (status, review["favoured"]) == (0, "landlord" if landlord_wins(position) else "peasants")
    for each, move in zip(review["moves"], game.moves, strict=True):
        assert (each["seat"], each["move"], each["before"]) == (position.turn, str(move), ddz.solve(position).outcome)
        assert each["mistake"] == ((each["before"], each["after"]) == ("win", "loss")) == bool(each["better"])
        position = position.after(move)


def test_it_says_where_time_ran_out(cli):
    status, out, _ = cli(f"review {DATA / 'arena-1.jsonl'} --game 1 --time-limit 0")
    assert (status, "these moves are not judged: 1" in " ".join(out.split()), "no move turned" in out) == (
        3,
        True,
        False,
    )


def test_every_frozen_record_is_reviewed(cli):
    path = DATA / "records-1.jsonl"
    reviews = map(json.loads, cli(f"review {path} --json --time-limit 0").out.splitlines())
    records = map(json.loads, path.read_text().splitlines())
    for number, (review, record) in enumerate(zip(reviews, records, strict=True), start=1):
        assert (review["game"], [each["move"] for each in review["moves"]]) == (number, record["moves"])


def test_without_a_file_it_takes_the_last_game(cli):
    assert cli("review").status == 2
    cli("play --seed 3 --bot greedy", "3", "hint", "")
    assert "  1  you (landlord)" in cli("review --time-limit 0").out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_as_an_editor_saves_it(cli, tmp_path, encoding):
    text = json.dumps(json.loads(EXAMPLE.read_text()), indent=2)
    (tmp_path / "f").write_text(f"\n{text}\n\n", encoding=encoding, newline="\r\n")
    assert cli(f"review {tmp_path / 'f'} --time-limit 0") == cli(f"review {EXAMPLE} --time-limit 0")


def test_a_damaged_record_spoils_no_other(cli, tmp_path):
    record = ddz.Game(seed=1).to_json()
    (tmp_path / "f").write_text(f'{record}\n{record[:50]}\n{{"a": 1}}\n{record}\n{record[:-1]}')
    status, out, err = cli(f"review {tmp_path / 'f'} --json")
    assert (status, [json.loads(line)["game"] for line in out.splitlines()], err.count("bad game")) == (2, [1, 4], 3)


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("", "", "it is empty"),
        ("[\n" * 1_000_000, "", "at most 1,000,000 characters"),
        ("{" + " " * 1_000_000 + "}", "", "more than 1,000,000 characters"),
        ("{}\n{}", "--game 3", "there is no game 3"),
        ("{}", "--threads 0", "--threads must be"),
    ],
    ids=["empty", "many lines", "a long line", "no such game", "threads"],
)
def test_bad_input(cli, tmp_path, content, flags, message):
    (tmp_path / "f").write_text(content)
    status, out, err = cli(f"review {tmp_path / 'f'} {flags}")
    assert (status, out, message in err) == (2, "", True)


def test_a_move_that_gave_up_points(cli, tmp_path):
    game = ddz.Game(hands=["3456789TJQKAAAA222BR", "3445566778899TTJJ", "33456789TJQQQKKK2"], landlord=0)
    for move in ["3456789TJQKA", "pass", "pass", "AAA", "pass", "pass", "222", "pass", "pass", "B"]:
        game.step(move)
    (tmp_path / "f").write_text(game.to_json())
    out = " ".join(cli(f"review {tmp_path / 'f'}").out.split())
    assert "Move 10, landlord: B kept the win but gave up 1 doubling; BR kept the best score." in out
    last = json.loads(cli(f"review {tmp_path / 'f'} --json").out)["moves"][-1]
    assert [last[name] for name in ("mistake", "better", "doublings_lost", "best")] == [False, None, 1, "BR"]


def test_a_written_game(cli):
    status, out, _ = cli("review docs/game.txt --json")
    moves = json.loads(out)["moves"]
    assert (status, [each["move"] for each in moves]) == (0, ["333444555666777", "pass", "pass", "88", "KK"])
    assert "地主下家" in cli("review docs/game.txt").out


def test_a_written_game_is_read_under_the_rules_given(cli, tmp_path):
    head = "".join(EXAMPLE.with_suffix(".txt").read_text(encoding="utf-8").splitlines(keepends=True)[:3])
    (tmp_path / "f").write_text(head + "333444555+9TJ", encoding="big5")
    command = f"review {tmp_path / 'f'} --encoding big5 --lang en --time-limit 0"
    status, out, err = cli(f"{command} --rules house")
    assert (status, out) == (2, "")
    assert "line 4, move 1 (the landlord): 333444555+9TJ is not a play" in err
    assert "use --rules standard" in err
    assert "333444555+9TJ" in cli(f"{command} --rules standard").out


def test_a_mistake_is_explained(cli):
    out = " ".join(cli(f"review {EXAMPLE}").out.split())
    assert "Move 8, next: pass (blunder). The chance to win is " in out
    assert "Take the lead: they can't beat 3333" in out
    assert "With all cards open, it turned a win into a loss; 3333 kept it." in out
    mistake = json.loads(cli(f"review {EXAMPLE} --json").out)["moves"][7]
    assert (mistake["explanation"]["refutation"], mistake["landlord_chance"]) == ("888+77", 1)
    assert (mistake["judgement"], mistake["preferred"], mistake["ideas"][0]["reason"]) == (
        "blunder",
        "3333",
        "idea_take_lead",
    )


def test_the_persons_summary_comes_first_and_the_others_mistakes_apart(cli, tmp_path):
    def review_for(seat):
        (tmp_path / "f").write_text(
            ddz.sessions.GameSession(ddz.Game.from_json(EXAMPLE.read_text()), seat=seat).to_json()
        )
        return " ".join(cli(f"review {tmp_path / 'f'}").out.split())

    landlord = ddz.Game.from_json(EXAMPLE.read_text()).landlord
    loser, winner = review_for((landlord + 1) % 3), review_for(landlord)
    assert loser.startswith("You lost. Your score: -2. With all cards open and perfect play, your side wins this deal.")
    assert "Your costliest moves, judged by what you could see: Move 8, you (next): pass (blunder)" in loser
    assert ("The other players' mistakes: Move 8, next:" in winner, "costliest" in winner) == (True, False)
    assert (" 8 next pass ?? " in winner, " 9 previous " in winner) == (True, False)


def test_many_games_have_a_summary_for_each_player(cli, tmp_path):
    record = ddz.Game.from_json(EXAMPLE.read_text())
    (tmp_path / "f").write_text(f"{record.to_json()}\n" * 2)
    assert "Over all the games:" in cli(f"review {tmp_path / 'f'}").out
    players = [json.loads(line) for line in cli(f"review {tmp_path / 'f'} --summary --json").out.splitlines()]
    assert [(each["games"], each["score"]) for each in players] == [(2, 2 * score) for score in record.scores]


def test_a_busy_machine_gives_the_same_review(cli, monkeypatch):
    idle = cli(f"review {EXAMPLE}")
    slow_down(monkeypatch)
    assert cli(f"review {EXAMPLE}") == idle


def test_what_was_not_judged_is_never_called_free_of_mistakes(cli):
    status, out, _ = cli(f"review {EXAMPLE} --time-limit 0")
    assert (status, "these moves are not judged" in " ".join(out.split()), "no move turned" in out) == (3, True, False)


def test_other_programs_logs_are_reviewed_and_a_bad_one_spoils_no_other(cli, tmp_path):
    history = (DATA / "games/douzero-history.jsonl").read_text().strip()
    broken = json.loads(history) | {"bottom_cards": [3]}
    (tmp_path / "f").write_text(f"{json.dumps(broken)}\n{history}\n")
    status, out, err = cli(f"review {tmp_path / 'f'} --json --time-limit 0")
    assert (status, json.loads(out)["game"]) == (2, 2)
    assert "game 1" in err
