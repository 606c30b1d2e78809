import errno
import json
import os
import re
import statistics
from pathlib import Path

import numpy as np
import pytest

import ddz
from support import DATA
from support.peers import peer

BOTS = """
    import random
    import numpy as np

    def first(view):
        return view.legal_moves()[0]

    def shy(view):
        return "pass" if view.landlord is None else first(view)

    def by_chance(view):
        print("noise")
        moves = view.legal_moves()
        return random.choice([random.choice(moves), moves[np.random.randint(len(moves))]])

    class First:
        def act(self, view):
            return str(first(view))

    instance = First()

    def maker():
        return first

    class Seeded:
        def __init__(self, seed):
            self.rng = random.Random(seed)

        def act(self, view):
            return self.rng.choice(view.legal_moves())

    class Agent:
        def __init__(self, position):
            self.position = position

        def act(self, shown):
            assert [name for name, cards in shown.all_handcards.items() if cards] == [self.position]
            assert shown.player_position == self.position
            return shown.legal_actions[0]

    def agent(infoset):
        return infoset.legal_actions[0]

    def picky(view):
        if "BR" in view.hand and "222" in view.hand:
            raise KeyError("too good")
        return first(view)

    def cheat(view):
        return "pass"

    def silent(view):
        pass

    def leaver(view):
        raise SystemExit(0)

    def misnamed(state):
        return state.legal_actions[0]

    class Needy:
        def __init__(self, position, model_path):
            pass
"""


@pytest.fixture(autouse=True)
def _my_bots(module_of):
    module_of(BOTS)


@pytest.fixture
def match(cli, tmp_path):
    """The result without its times, and the records."""

    def run(arguments, jobs=1):
        path = tmp_path / "games.jsonl"
        status, out, err = cli(f"arena {arguments} --json --jobs {jobs} --save {path}")
        assert status == 0, err
        result, records = json.loads(out), [json.loads(line) for line in path.read_text().splitlines()]
        path.unlink()
        assert all(bot.pop("seconds_per_move") > 0 for bot in result["bots"])
        return result, records

    return run


def replayed(record):
    return ddz.Game.from_json(json.dumps(record))


@pytest.mark.parametrize(
    ("arguments", "seatings"),
    [("greedy random", 2), ("greedy random --bidding", 6), ("search:50 greedy random --bidding --rules standard", 6)],
)
def test_the_figures_are_those_of_the_saved_games(match, arguments, seatings):
    result, records = match(f"{arguments} --deals 6")
    assert (result["deals"], result["games"], len(records)) == (6, 6 * seatings, 6 * seatings)
    assert len({(record["seed"], *record["arena"]["bots"]) for record in records}) == len(records)
    for bot in result["bots"]:
        for role in ("overall", "landlord", "peasant"):
            rows, wins = [], []
            for record in records:
                game, names = replayed(record), record["arena"]["bots"]
                roles = ["landlord" if seat == game.landlord else "peasant" for seat in range(3)]
                seats = [seat for seat in range(3) if names[seat] == bot["name"] and role in ("overall", roles[seat])]
                signs = [1 if roles[seat] == roles[game.winner] else -1 for seat in seats]
                adp = [sign * (2 if seat == game.landlord else 1) for seat, sign in zip(seats, signs, strict=True)]
                if seats:
                    rows.append((sum(game.scores[seat] for seat in seats), sum(adp) * 2**game.bombs))
                    wins += [sum(adp) > 0] * (abs(sum(adp)) if role == "overall" else 1)
            figures = bot[role] or {"games": 0}
            assert figures["games"] == len(rows)
            for name, column in zip(
                ("score", "adp", "wins"), [*zip(*rows, strict=True), wins] if rows else [], strict=False
            ):
                assert figures[name]["mean"] == pytest.approx(statistics.mean(column))


def test_the_interval_is_over_deals(match):
    result, records = match("random mine:first --deals 30")
    deals = [(a["scores"][0] - b["scores"][0]) / 2 for a, b in zip(records[::2], records[1::2], strict=True)]
    score = result["bots"][0]["overall"]["score"]
    assert score["high"] - score["mean"] == pytest.approx(2.04523 * statistics.stdev(deals) / 30**0.5, rel=1e-4)


@pytest.mark.parametrize("bots", ["search:50 random --bidding --deals 3", "mine:by_chance mine:Seeded --deals 8"])
def test_the_seed_fixes_the_result_at_any_jobs(match, bots):
    shared = match(f"{bots} --seed 5", jobs=2)
    alone = match(f"{bots} --seed 5")
    assert alone == shared
    assert not {each["seed"] for each in alone[1]} & {each["seed"] for each in match(f"{bots} --seed 6")[1]}


@pytest.mark.parametrize("name", ["First", "instance", "instance.act", "maker", "Agent", "agent"])
def test_each_form_of_a_bot_plays_alike(match, name):
    def moves(bot):
        return [record["moves"] for record in match(f"mine:{bot} random --deals 3")[1]]

    assert moves(name) == moves("first")


def test_douzeros_own_agent(match):
    peer("douzero.evaluation.random_agent")
    bots = "douzero.evaluation.random_agent:RandomAgent random --deals 4 --rules douzero"
    assert match(bots) == match(bots)


def test_greedy_bids_for_an_agent_of_douzero(match):
    def bids(bots):
        return [record["bids"] for record in match(f"{bots} --bidding --deals 3")[1]]

    assert bids("mine:Agent mine:agent") == bids("greedy greedy")


def test_the_manuals_wrapper_for_douzero(match, module_of, monkeypatch, tmp_path):
    page = (Path(__file__).parents[2] / "docs/arena.md").read_text(encoding="utf-8")
    (code,) = [code for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "DeepAgent" in code]
    torch, models = peer("torch"), peer("douzero.dmc.models")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "baselines/douzero_WP").mkdir(parents=True)
    for position, model in models.model_dict.items():
        torch.save(model().state_dict(), f"baselines/douzero_WP/{position}.ckpt")
    module_of(code)
    assert match("greedy mine:agent --rules douzero --deals 2")[0]["games"] == 4


@pytest.mark.parametrize("flags", ["", "--bidding --rules loose --ban 三带二 --bidding-rule auction --no-springs"])
def test_a_fault_comes_with_the_command_that_repeats_it(cli, tmp_path, flags):
    status, out, err = cli(f"arena random mine:picky -j 1 --seed 1 --save {tmp_path / 'f'} {flags}")
    report, view, command = err.splitlines()
    deal = int(
        re.match(r"error: deal (\d+): mine:picky, in seat \d, raised KeyError: 'too good' \(.*mine.py, l", report)[1]
    )
    seeds = ddz.arena.run(["random"] * 2, deals=deal, seed=1, jobs=1).per_deal.seed
    assert (status, out, f"--seed {seeds[-1]} " in command) == (1, "", True)
    assert len((tmp_path / "f").read_text().splitlines()) == (deal - 1) * (6 if flags else 2)
    assert "222BR" in eval(view.removeprefix("It was to move in ")).hand
    assert cli(command.removeprefix("To repeat it: ddz ") + " -j 1").err == err.replace(f"deal {deal}:", "deal 1:")


def test_a_fault_on_a_files_deal_is_repeated_too(cli, match, tmp_path):
    rows = ["{} {} {}".format(*ddz.Game(seed=seed, landlord=1).hands) for seed in range(200)]
    (tmp_path / "deals").write_text("\n".join(rows))
    _, view, command = cli(f"arena random mine:picky -j 1 --file {tmp_path / 'deals'}").err.splitlines()
    row, arguments = re.fullmatch(r"To repeat it: echo '(.*)' \| ddz (.*) -", command).groups()
    (tmp_path / "deals").write_text(row)
    assert cli(f"{arguments} {tmp_path / 'deals'} -j 1").err.splitlines()[1:] == [view, command]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("mine:cheat random", 1, "mine:cheat, in seat 0, made an illegal move: "),
        ("mine:silent random", 1, "returned None; a bot returns its move"),
        ("mine:leaver random", 1, "raised SystemExit: 0"),
        ("mine:misnamed random", 1, "name the parameter infoset"),
        ("mine:shy mine:shy --bidding", 1, "no bot has bid in 100 deals in a row"),
        ("mine:Needy random", 2, "mine:Needy needs position, model_path"),
        ("mine:np.pi random", 2, "is float, which can't be called"),
        ("mine:nothing random", 2, "the module mine has no nothing; it defines first, shy, "),
        ("absent:act random", 2, "can't import absent: ModuleNotFoundError: No module named 'absent'; a bot's module"),
        ("search:fast random", 2, "an effort is a whole number"),
        ("mine.py:first random", 2, "names a file; for first in it, write mine:first"),
        ("./bots/best.py random", 2, "for act in it, write bots.best:act"),
        ("../best.py random", 2, "in or below the current folder"),
        ("gredy random", 2, "there is no bot 'gredy'"),
        ("greedy:5 random", 2, "only the search bot takes an effort"),
        ("search:0 random", 2, "effort must be"),
        ("function:mine:First random", 2, "is a class"),
        ("greedy random --move-time-limit 0", 2, "--move-time-limit must be above 0"),
        ("greedy random --sprt 5 0", 2, "elo0 below elo1"),
        ("greedy random --sprt 0 5 --beta 0.5", 2, "--beta must be"),
        ("greedy random random --sprt 0 5", 2, "compares two bots"),
        ("greedy random --bidding-rule auction", 2, "needs --bidding"),
        ("greedy random --alpha 0.1", 2, "need --sprt"),
        ("greedy random --plot f.png", 2, "--plot needs --league"),
        ("greedy random --arrays f.csv", 2, "must end in .npz"),
        ("greedy random --arrays absent/f.npz", 2, "can't write absent/f.npz"),
        ("greedy", 2, "two or three bots"),
        ("greedy random --deals 0", 2, "--deals"),
        ("greedy random --file absent", 2, "can't read absent"),
    ],
)
def test_what_goes_wrong_is_named(cli, tmp_path, arguments, status, message):
    run = cli(f"arena {arguments} -j 1 --save {tmp_path / 'f'}")
    assert (run.status, run.out, message in run.err, (tmp_path / "f").exists()) == (status, "", True, False), run.err


@pytest.mark.parametrize(
    ("fail", "flags", "message"),
    [
        ("os._exit(9)", "", "crashed: its process ended with status 9"),
        ("time.sleep(99)", "--move-time-limit 2.5", "2.5 s"),
    ],
)
def test_a_crash_or_a_hang_gives_the_result_so_far(cli, module_of, fail, flags, message):
    module_of(f"import os, time\ndef act(view):\n    return {fail} if '222BR' in view.hand else view.legal_moves()[0]")
    status, out, err = cli(f"arena mine:act random -j 1 --seed 1 --json {flags}")
    report, view, command = err.splitlines()
    assert (status, report.startswith(f"error: deal {json.loads(out)['deals'] + 1}: mine:act, in seat")) == (1, True)
    assert (message in report, "222BR" in view, flags in command) == (True, True, True)


def test_a_module_without_its_callable(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "best.py").touch()
    assert "for act in it, write best:act" in cli("arena best random").err


def test_saving_leaves_a_file_that_exists(cli, tmp_path):
    (tmp_path / "f").write_text("")
    status, _, err = cli(f"arena random random --save {tmp_path / 'f'}")
    assert (status, "exists" in err, (tmp_path / "f").read_text()) == (2, True, "")


def test_each_form_of_a_file_gives_the_same_deals(match, tmp_path):
    _, records = match("greedy random --deals 3")
    games = [ddz.Game(seed=record["seed"], landlord=0) for record in records[::2]]
    dealt = [record["hands"] for record in records[::2]]
    forms = [
        "\n".join(map(" ".join, dealt)),
        "\n".join(map(json.dumps, records)),
        "Hand0;Hand1;Hand2;Kitty\r\n" + "".join("{};{};{};{}\r\n".format(*game.hands, game.kitty) for game in games),
    ]
    for form in forms:
        (tmp_path / "deals").write_text(form, encoding="utf-16", newline="")
        _, again = match(f"greedy random --file {tmp_path / 'deals'}")
        assert again == [record | {"seed": None} for record in records]
        _, bid = match(f"mine:first random --bidding --file {tmp_path / 'deals'} --deals 2")
        assert [record["hands"] for record in bid[::6]] == dealt[:2]


def test_a_files_landlord_plays_each_bot(match, tmp_path):
    (tmp_path / "deals").write_text("{} {} {}".format(*ddz.Game(seed=1, landlord=2).hands))
    _, records = match(f"greedy random --file {tmp_path / 'deals'}")
    assert [(each["landlord"], each["arena"]["bots"][2]) for each in records] == [(2, "greedy"), (2, "random")]


def test_bad_rows_are_reported_and_the_others_played(cli, tmp_path):
    whole = "{} {} {}".format(*ddz.Game(seed=1, landlord=2).hands)
    (tmp_path / "deals").write_text("{} {} {}\n3 4 5\n".format(*ddz.Game(seed=1).hands) + whole)
    status, out, err = cli(f"arena mine:shy mine:shy --bidding -j 1 --file {tmp_path / 'deals'}")
    assert (status, out.startswith("deals: 1, games: 0,"), "since all three passed: 6." in out) == (2, True, True)
    assert re.search("line 2: the hands have 1, 1 and 1.*\n.*line 3: a hand has 20 cards.*\n.*2 of 3 rows", err)


def test_saved_games_of_version_1_open(match):
    result, _ = match(f"greedy random --file {DATA / 'arena-1.jsonl'}")
    frozen = [json.loads(line) for line in (DATA / "arena-1.jsonl").read_text().splitlines()]
    assert (result["deals"], all(replayed(record).is_over for record in frozen)) == (2, True)
    assert [each["arena"] for each in match("greedy random --deals 2")[1]] == [each["arena"] for each in frozen]


def test_a_league_with_its_plot_and_arrays(cli, tmp_path):
    pytest.importorskip("matplotlib")
    command = "arena random greedy search:20 Random --deals 12 -j 1"
    status, out, _ = cli(f"{command} --plot {tmp_path / 'f.svg'} --arrays {tmp_path / 'f.npz'}")
    result = ddz.arena.league(["random", "greedy", "search:20", "random"], deals=12, jobs=1)
    best = max(result.bots, key=lambda bot: bot.elo.mean)
    assert status == 0
    assert re.search(rf"^1  {best.name} +\+{best.elo.mean:.0f} ± {best.elo.high - best.elo.mean:.0f} ", out, re.M)
    assert "search:20" in (tmp_path / "f.svg").read_text()
    with np.load(tmp_path / "f.npz") as arrays:
        assert (arrays["scores"].tolist(), arrays["names"][2]) == (result.per_deal.scores.tolist(), "search:20")
    assert json.loads(cli(f"{command} --json").out)["bots"][1]["against"] == list(result.bots[1].against)


def test_a_path_that_cant_be_written_is_refused_before_the_match(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("folder.npz").mkdir()
    Path("deals.npz").write_text("{} {} {}".format(*ddz.Game(seed=1).hands))
    os.link("deals.npz", "twin.svg")
    for flags, cause in {
        "--arrays folder.npz": "it is a folder",
        f"--arrays {'x' * 300}.npz": "can't write",
        "--arrays f.npz --save ./f.npz": "--arrays and --save name the same file",
        "--plot f.svg --save folder.npz/../f.svg": "--plot and --save name the same file",
        "--arrays deals.npz --file deals.npz": "--arrays and --file name the same file",
        "--plot twin.svg --save deals.npz --resume": "--plot and --save name the same file",
    }.items():
        status, out, err = cli(f"arena greedy random --league {flags}")
        assert (status, out, cause in err) == (2, "", True), err
    assert sorted(os.listdir()) == ["deals.npz", "folder.npz", "mine.py", "twin.svg"]


@pytest.mark.parametrize(
    ("flag", "name", "writer"),
    [("--arrays", "f.npz", "numpy.savez_compressed"), ("--plot", "f.PNG", "matplotlib.figure.Figure.savefig")],
)
def test_a_file_is_replaced_only_by_a_whole_one(cli, tmp_path, monkeypatch, flag, name, writer):
    def fill_the_disk(*arguments, **_):
        arguments[-1].write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    pytest.importorskip("matplotlib")
    path = tmp_path / "out" / name
    path.parent.mkdir()
    path.write_bytes(b"old")
    path.chmod(0o640)
    mode, command = path.stat().st_mode, f"arena greedy random --league --deals 2 -j 1 {flag} {path}"
    with monkeypatch.context() as patch:
        patch.setattr(writer, fill_the_disk)
        status, _, err = cli(command)
    assert (status, "No space" in err, path.read_bytes(), os.listdir(path.parent)) == (2, True, b"old", [name])
    assert cli(command).status == 0
    assert (path.stat().st_size > 1000, path.stat().st_mode, os.listdir(path.parent)) == (True, mode, [name])


def test_a_sequential_test_stops_the_match(cli):
    assert "H1 is accepted: greedy is better than random" in cli("arena greedy random --sprt 0 50 -j 1").out
    result = json.loads(cli("arena random greedy --sprt -20 20 --alpha 0.01 -j 1 --json").out)
    assert (result["sprt"]["accepted"], result["sprt"]["alpha"], result["deals"] < 100) == ("H0", 0.01, True)


def test_a_match_resumes_past_a_files_bad_row(cli, tmp_path):
    rows = ["{} {} {}".format(*ddz.Game(seed=seed, landlord=1).hands) for seed in range(5)]
    (tmp_path / "deals").write_text("\n".join([rows[0], "3 4 5", *rows[1:]]))
    command = f"arena greedy random -j 1 --file {tmp_path / 'deals'} --resume --save {tmp_path}"
    cli(f"{command}/whole")
    cli(f"{command}/parts --deals 3")
    status, out, err = cli(f"{command}/parts")
    assert (status, out.startswith("deals: 5,"), "resumed after 2 deals" in err) == (2, True, True)
    assert (tmp_path / "parts").read_text() == (tmp_path / "whole").read_text()


def test_deals_that_are_thrown_in_are_shown(cli):
    redeals = ddz.arena.run(["random", "random"], deals=100, bidding=True, jobs=1).redeals
    assert redeals > 0
    assert f"again, since all three passed: {redeals}." in cli("arena random random --deals 100 --bidding -j 1").out


@pytest.mark.parametrize(
    ("match", "verdict"),
    [
        ("greedy random --sprt -50 50", "greedy is not worse than random by as much as 50 Elo."),
        ("random greedy --sprt -90 -20", "random is worse than greedy by more than 20 Elo."),
        ("random greedy --sprt -90 0", "random is worse than greedy."),
    ],
)
def test_a_verdict_has_no_negative_elo(cli, match, verdict):
    assert verdict in cli(f"arena {match} -j 1").out
