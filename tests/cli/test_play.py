"""`ddz play` on a pipe; test_terminal.py has it on a terminal. With the seed 3, the person bids first."""

import errno
import json
import os
import re
import shutil

import pytest
from rich.cells import cell_len

import ddz
from support import DATA
from support.late_games import late_game
from support.systems import linked

NEW = "play --seed 3 --bot greedy"
HAND = ddz.Game(seed=3, landlord=0).hands[0]
LOWEST = str(HAND)[0]


def saved(path):
    return ddz.Game.from_json(path.read_bytes())


def only(folder):
    (path,) = folder.iterdir()
    return path


def save_of(tmp_path, game, **play):
    record = json.loads(game.to_json()) | {"play": {"version": 1, "seat": game.turn, "bot": "greedy"} | play}
    (tmp_path / "game.json").write_text(json.dumps(record))
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("lang", "hint", "end"), [("en", "hint", "Scores"), ("ru", "совет", "Очки"), ("zh", "提示", "得分")]
)
def test_a_whole_game_fits_80_columns(cli, games_folder, module_of, lang, hint, end):
    module_of("def act(view):\n    return view.legal_moves()[-1]")
    status, out, _ = cli(f"play --seed 3 --bot mine:act --lang {lang} --time-limit 0", *[hint, ""] * 40, "review")
    assert (status, end in out, saved(only(games_folder)).is_over) == (0, True, True)
    assert max(cell_len(line) for line in out.splitlines() if str(games_folder) not in line) <= 80


@pytest.mark.parametrize("typed", ["3", "bid 3", "BID3", "３", "叫3分", "3分", "ставка 3"])
def test_a_bid_as_people_type_it(cli, games_folder, typed):
    cli(NEW, typed)
    assert saved(only(games_folder)).bids == (ddz.Bid(3),)


@pytest.mark.parametrize("typed", ["pass", "p", "0", "不叫", "пас"])
def test_a_pass_in_the_bidding(cli, tmp_path, typed):
    game = ddz.Game(seed=3)
    game.step("bid 2")
    path = save_of(tmp_path, game)
    out = cli(f"play {path}", "2", "33", "", typed).out
    assert "A bid must be above the last. Type one of: pass, 3\n" in out
    assert saved(path).bids[:2] == (ddz.Bid(2), ddz.PASS)


def test_a_refused_play_is_explained_and_any_notation_is_read(cli, tmp_path):
    game = ddz.Game(hands=["3333444455556666TTTR", "777788889999TJJJJ", "QQQQKKKKAAAA2222B"], landlord=0)
    path = save_of(tmp_path, game)
    out = cli(f"play {path}", "pass", "77", "34", "3!", "review", "undo", "10 10").out
    for why in ("pass is not allowed", "77 is not in the hand", "34 is not a play", "Can't read '3!'"):
        assert why in out
    assert "comes after the game" in out
    assert "No move has been made" in out
    assert str(saved(path).moves[0]) == "TT"
    game.step("R")
    assert "7 doesn't beat R" in cli(f"play {save_of(tmp_path, game)}", "7").out


def test_the_cards_still_out(cli, games_folder):
    out = cli(NEW, "3", LOWEST).out
    ranks, counts = (re.findall(f"{label} +(.*)", out)[-1].split() for label in ("still out", "how many"))
    game = saved(only(games_folder))
    assert "".join(rank * int(count) for rank, count in zip(ranks, counts, strict=True)) == str(
        game.hands[1] + game.hands[2]
    )


def test_nothing_shown_depends_on_the_hidden_cards(cli, tmp_path):
    view = ddz.Game(seed=3, landlord=0).view(0)
    games = [view.sample(seed=seed) for seed in range(3)]
    (shown,) = {cli(f"play {save_of(tmp_path, game)}", "hint", "moves", "review").out for game in games}
    assert (len({game.hands for game in games}), "Hint: " in shown) == (3, True)


def test_undo_takes_back_the_bots_moves_too(cli, games_folder):
    cli(NEW, "3", LOWEST, "undo", "u")
    assert saved(only(games_folder)) == ddz.Game(seed=3)


def test_when_all_pass(cli, games_folder, module_of, tmp_path):
    module_of("def act(view):\n    return 'pass'")
    assert "dealt again" in cli("play --seed 3 --bot mine:act", "pass").out
    assert saved(only(games_folder)).redeals == 1
    path = save_of(tmp_path, ddz.Game(hands=ddz.Game(seed=3).hands))
    out = cli(f"play {path} --bot mine:act", "pass", "review").out
    assert ("nobody scores" in out, "no card was played" in out) == (True, True)


def test_the_score_is_explained(cli, tmp_path):
    game = ddz.Game(hands=["3333444555666777888R", "456789999TTTTJJJJ", "QQQQKKKKAAAA2222B"], landlord=0)
    for move in ("3333", "pass", "pass", "444555666777888", "pass", "pass"):
        game.step(move)
    out = cli(f"play {save_of(tmp_path, game)}", "").out
    assert (
        "won.\nThe stake is 4: bid 1, bombs 1, and a spring.\nScores: you (landlord) +8, next -4, previous -4\n" in out
    )


def test_a_resumed_game_goes_on_as_if_never_left(cli, tmp_path):
    cli(f"play --seed 3 --bot random --save {tmp_path / 'a'}", "3", LOWEST, "hint", "")
    cli(f"play --seed 3 --bot random --save {tmp_path / 'b'}", "3", LOWEST, "quit")
    cli(f"play {tmp_path / 'b'}", "hint", "")
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()


def test_a_new_game_leaves_the_unfinished_one(cli, games_folder):
    cli(NEW, "3")
    first = only(games_folder)
    content = first.read_text()
    assert "unfinished" in cli("play --bot greedy", "2", "new").out
    assert (len(list(games_folder.iterdir())), first.read_text()) == (3, content)


def test_no_other_file_is_written_over(cli, tmp_path, games_folder):
    record = ddz.Game(seed=3).to_json()
    (tmp_path / "f").write_text(record)
    status, _, err = cli(f"{NEW} --save {tmp_path / 'f'}")
    assert (status, "exists" in err) == (2, True)
    cli(f"play {tmp_path / 'f'} --bot greedy", "3")
    assert ((tmp_path / "f").read_text(), saved(only(games_folder)).landlord) == (record, 0)


def test_a_file_that_changed_meanwhile_is_left(cli, tmp_path, games_folder, module_of):
    path = tmp_path / "f"
    module_of(f"import pathlib\ndef act(view):\n    pathlib.Path({str(path)!r}).write_text('mine')\n    return 'pass'")
    out = cli(f"play --seed 3 --bot mine:act --save {path}", "3", LOWEST).out
    assert "something else has written to it" in " ".join(out.split())
    assert (path.read_text(), len(saved(only(games_folder)).moves)) == ("mine", 3)


def test_a_full_disk_loses_neither_the_file_nor_the_game(cli, tmp_path, games_folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = save_of(tmp_path, ddz.Game(seed=3))
    content = path.read_text()
    monkeypatch.setattr(os, "fsync", full)
    out = cli(f"play {path}", "3").out
    assert ddz.Game.from_json(out.splitlines()[-1]).landlord == 0
    assert (path.read_text(), only(tmp_path), list(games_folder.iterdir())) == (content, path, [])


def test_a_save_keeps_others_fields_and_a_link(cli, tmp_path):
    path = save_of(tmp_path, ddz.Game(seed=3))
    path.write_text(json.dumps(json.loads(path.read_text()) | {"note": "好牌"}, indent=2), encoding="utf-16")
    cli(f"play {linked(path)}", "3")
    assert (json.loads(path.read_bytes())["note"], saved(path).landlord) == ("好牌", 0)


def test_a_bot_that_fails_loses_no_move(cli, games_folder, module_of):
    module_of("def act(view):\n    return 1 / 0")
    status, _, err = cli("play --seed 3 --bot mine:act", "3", LOWEST)
    assert (status, "ZeroDivisionError" in err, len(saved(only(games_folder)).moves)) == (1, True, 1)


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ({"bot": "mine:act"}, "to run that code, add --bot mine:act"),
        ({"bot": "gredy"}, "Choose one with --bot"),
        ({"version": 2}, "has version 2, and this release of ddz reads up to 1"),
        ({"seat": 3}, "a seat from 0 to 2"),
        ({"bot": None}, "the name of a bot"),
    ],
)
def test_a_save_that_is_refused_stays_as_it_is(cli, tmp_path, module_of, play, message):
    module_of("raise RuntimeError")
    path = save_of(tmp_path, ddz.Game(seed=3), **play)
    content = path.read_text()
    status, _, err = cli(f"play {path}")
    assert (status, message in err, path.read_text()) == (2, True, content)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent", "can't read absent: No such file"),
        ("README.md", "it is not JSON"),
        ("tests/data/arena-1.jsonl", "has several games"),
        ("tests/data/play-1.json --seed 1", "goes with no --seed"),
        ("--save absent/f", "can't write absent/f"),
        ("--time-limit -1", "--time-limit must be"),
        ("--bot absent:act", "can't import absent"),
    ],
)
def test_bad_arguments(cli, games_folder, arguments, message):
    status, _, err = cli(f"play {arguments}")
    assert (status, message in err, games_folder.exists()) == (2, True, False)


def test_a_save_of_version_1_opens(cli, tmp_path):
    path = shutil.copy(DATA / "play-1.json", tmp_path)
    assert "Your move" in cli(f"play {path}").out


def test_slips_at_the_prompt_are_explained(cli):
    screens = re.split(r"^> .*\n", cli(NEW, "hnit", "", "3", "", "reveiw").out, flags=re.MULTILINE)
    assert screens[1].startswith("Can't read 'hnit'. Did you mean hint?")
    assert screens[2].startswith("Type one of: pass, 1, 2, 3")
    assert "You are the landlord." in screens[3]
    assert screens[4].startswith("Type the cards of the play, or help.")
    assert "Did you mean review?" in screens[5]


def test_legal_moves_are_listed_by_kind(cli):
    screens = re.split(r"^> .*\n", cli(f"{NEW} --rules house", "moves", "3", "moves").out, flags=re.MULTILINE)
    assert screens[1].startswith("pass, 1, 2, 3\n")
    assert re.search(r"^bomb +3333$", screens[3], re.MULTILINE)
    assert max(map(cell_len, screens[3].splitlines())) <= 80


APPS = "play --seed 3 --bot mine:act --bidding-rule rob --doubling --time-limit 0"
EAGER = "import ddz\ndef act(view):\n    return max(view.legal_moves(), key=lambda move: move != ddz.PASS)"


@pytest.mark.parametrize(
    ("lang", "typed", "shown"),
    [
        ("en", "call,y,double", ["Do you rob the landlord (pass, rob)?", "previous: double"]),
        ("zh", "叫地主,抢地主,加倍", ["（不叫，叫地主）", "（不抢，抢地主）", "（不加倍，加倍）", "你的下家：抢地主"]),
        ("ru", "беру,перехват,удваиваю", ["(пас, беру)", "крестьянин 1: удваиваю"]),
    ],
)
def test_robbing_and_doubling(cli, games_folder, module_of, lang, typed, shown):
    module_of(EAGER)
    out = cli(f"{APPS} --lang {lang}", *typed.split(","), *["hint", ""] * 30, "review").out
    game = saved(only(games_folder))
    assert (game.bid, game.landlord, game.doubled, game.is_over) == (8, 0, (True, True, True), True)
    assert abs(game.scores[0]) == 8 * game.stake
    for text in (*shown, *(f"{score:+}" for score in game.scores)):
        assert text in out
    assert max(cell_len(line) for line in out.splitlines() if str(games_folder) not in line) <= 80


def test_a_pass_is_named_after_what_it_declines_and_a_double_is_taken_back(cli, games_folder, module_of):
    module_of(EAGER)
    out = cli(f"{APPS} --lang zh", "3", "叫地主", "不抢", "不加倍", "撤销").out
    assert ("请输入：不叫，叫地主" in out, "你：不抢" in out, "）：不加倍" in out) == (True, True, True)
    game = saved(only(games_folder))
    assert (game.phase, game.turn, game.bid) == ("doubling", 0, 4)
    assert cli("review --time-limit 0").status == 3


def test_a_given_landlord_and_bid(cli, games_folder):
    out = cli(f"{NEW} --landlord 0 --bid 3", LOWEST, "new").out
    assert "Your bid" not in out
    assert [(game.landlord, game.bid) for game in map(saved, games_folder.iterdir())] == [(0, 3), (0, 3)]
    assert cli(f"{NEW} --bid 3")[::2] == (2, "error: --bid goes only with a given landlord\n")


def test_why_gives_the_hints_idea_and_the_chances(cli, tmp_path):
    (tmp_path / "f").write_text(ddz.sessions.GameSession(late_game(["3KK", "A", "56"])).to_json())
    out = " ".join(cli(f"play {tmp_path / 'f'}", "hint", "why").out.split())
    assert out.count("Hint: KK. The weak card last: they can't beat KK") == 2
    assert out.count("chance to win") == 1


def test_a_shown_hand_and_a_super_double(cli):
    out = cli(f"{NEW} --landlord 2 --shown 1:5 --super-double --no-shuffle", "super double", *["hint", ""] * 30).out
    said = " ".join(out.split())
    assert ("shown" in said, "times 5 for a shown hand" in said, "you (next): super double" in said) == (True,) * 3
