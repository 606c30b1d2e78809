import json
import pickle
import random
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, replace

import numpy as np
import pytest

import ddz
from ddz import arena
from ddz.arena import BotSpec
from ddz.arena._standings import Standings
from support import DATA, fresh_python


def first(view):
    return view.legal_moves()[0]


def first_ids(step):
    return step.moves[step.offsets[:-1]]


def games(bot, other="random", **options):
    """What is left of a result without the bots' names."""
    result = arena.run([bot, other], **{"deals": 4, "jobs": 1} | options)
    return result.per_deal.scores.tolist(), [each.moves for each in result.bots]


def test_it_gives_what_the_command_prints(cli):
    printed = json.loads(cli("arena search:20 greedy --deals 10 --seed 3 --rules standard -j 1 --json").out)
    result = arena.run(["search:20", "greedy"], deals=10, seed=3, rules="standard", jobs=2)
    assert all(hasattr(result, name) for name in printed)
    assert [asdict(bot.overall) for bot in result.bots] == [bot["overall"] for bot in printed["bots"]]


class Agent:
    def __init__(self, position):
        self.position = position

    def act(self, view):  # the name would mislead a guess
        assert view.player_position == self.position
        return view.legal_actions[0]


@pytest.mark.parametrize(
    "bot",
    [
        lambda infoset: first(infoset),
        type("Bot", (), {"act": lambda self, view: str(first(view))})(),
        BotSpec(lambda seed: first, kind="factory"),
        BotSpec(lambda state: state.legal_actions[0], kind="douzero"),
        BotSpec({name: Agent(name) for name in ("landlord", "landlord_down", "landlord_up")}, kind="douzero"),
        BotSpec(Agent, kind="douzero_factory"),
        BotSpec(first_ids, kind="policy"),
    ],
)
def test_each_kind_of_bot_plays_alike(bot):
    assert games(bot) == games(first)


def test_a_name_may_say_its_kind(module_of):
    module_of("def act(step):\n    return step.moves[step.offsets[:-1]]")
    assert games("policy:mine:act") == games(BotSpec("mine:act", kind="policy")) == games(first)


def test_one_of_our_bots_as_an_object():
    result = arena.run([ddz.bots.make("search:20", 1), BotSpec("greedy", name="old")], deals=2, jobs=2)
    assert [bot.name for bot in result.bots] == ["search:20", "old"]


@pytest.mark.parametrize("bidding", [False, True])
def test_a_policy_is_asked_once_for_many_games(bidding):
    sizes = []

    def highest(step):
        sizes.append(len(step.features.state))
        return step.moves[step.offsets[1:] - 1]

    def one_at_a_time(view):
        return max(view.legal_moves(), key=lambda move: ddz.action_id(move, view.rules))

    options = {"deals": 100, "bidding": bidding}
    assert games(BotSpec(highest, kind="policy"), **options) == games(one_at_a_time, **options)
    assert (max(sizes) >= 200, len(sizes) < 150) == (True, True)


def test_a_bots_random_numbers_are_its_own_wherever_it_plays():
    def by_chance(view):
        moves = view.legal_moves()
        return random.choice([random.choice(moves), moves[np.random.randint(len(moves))]])

    def draws():
        return random.random(), np.random.random()

    random.seed(1), np.random.seed(1)
    expected = draws()
    random.seed(1), np.random.seed(1)
    here = games(by_chance)
    assert draws() == expected
    assert games(by_chance, jobs=2) == here
    with ProcessPoolExecutor(1) as pool:
        assert games(by_chance, executor=pool) == here


def test_a_script_needs_no_guard_for_its_own_functions():
    code = """
import ddz
def mine(view):
    print("noise")
    return view.legal_moves()[0]
print(ddz.arena.run([mine, "greedy"], deals=1, jobs=2).games)
"""
    assert fresh_python(code).split() == ["2"]


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def act(self, view):
        return first(view)


def homeless(view):
    return first(view)


homeless.__module__ = "only_in_this_process"


@pytest.mark.parametrize("bot", [Locked(), homeless], ids=["no pickle", "no import"])
def test_a_bot_that_cant_be_copied_plays_here_or_is_refused(bot, monkeypatch):
    monkeypatch.setitem(sys.modules, homeless.__module__, sys.modules[__name__])
    assert games(bot, jobs=None) == games(first)
    with pytest.raises(ddz.ArgumentError, match="can't be sent to another process") as raised:
        games(bot, jobs=2, deals=1)
    assert raised.value.reason == "bot_cant_pickle"


@pytest.mark.parametrize(("bots", "bidding"), [(2, True), (3, True), (3, False), (2, False)])
def test_equal_bots_win_half(bots, bidding):
    result = arena.run(["greedy"] * bots, deals=20, bidding=bidding, jobs=1)
    assert [bot.overall.wins.mean for bot in result.bots] == [0.5] * bots


def test_the_arrays_are_the_saved_games(tmp_path):
    result = arena.run(["greedy", "random"], deals=20, bidding=True, save=tmp_path / "f", jobs=1)
    lines, arrays = (tmp_path / "f").read_text().splitlines(), result.per_deal
    for name in ("scores", "adp", "landlord", "winner", "redeals"):
        column = getattr(arrays, name)
        assert np.array_equal(np.concatenate(column), [getattr(ddz.Game.from_json(line), name) for line in lines])
    fields = [json.loads(line)["arena"] for line in lines]
    assert np.array(["greedy", "random"])[np.concatenate(arrays.bots)].tolist() == [each["bots"] for each in fields]
    assert arrays.seed.tolist() == [each["seed"] for each in fields[::6]]
    assert (arrays.wins.sum(0) / arrays.settlements.sum(0)).tolist() == [bot.overall.wins.mean for bot in result.bots]
    assert (arrays.redeals.sum(), arrays.scores.flags.writeable) == (result.redeals, False)


def test_given_deals(tmp_path):
    deals = [ddz.Game(seed=seed, landlord=seed % 3) for seed in range(4)]
    (tmp_path / "f").write_text("".join("{} {} {}\n".format(*game.hands) for game in deals))
    assert games("greedy", "greedy", deals=iter(deals)) == games("greedy", "greedy", deals=tmp_path / "f")
    assert arena.run(["greedy"] * 2, deals=deals, jobs=1).per_deal.landlord[:, 0].tolist() == [0, 1, 2, 0]


def test_a_files_encoding_notes_and_bad_rows(tmp_path):
    row = "{},{},{}".format(*ddz.Game(seed=0, landlord=0).hands)
    (tmp_path / "f").write_text(f"hand1,hand2,hand3,landlord\n{row},0\n3,4,5,0\n{row},0\n", encoding="cp500")
    options, errors, notes = {"deals": tmp_path / "f", "encoding": "cp500", "jobs": 1}, [], []
    assert arena.run(["greedy"] * 2, on_error=errors.append, on_note=notes.append, **options).deals == 2
    assert ([error.line_number for error in errors], [note.values["column"] for note in notes]) == ([3], ["hand1"])
    with pytest.raises(ddz.DdzError, match="line 3"):
        arena.league(["greedy"] * 2, **options)


@pytest.mark.parametrize(
    ("cells", "flags", "rules", "is_played"),
    [
        ("standard,", "", "house", False),
        ("standard,", "--rules house", "house", False),
        (",三带二", "", "house", False),
        ("house,none", "--ban triple_pair", ddz.Rules().without("triple_pair"), False),
        ("pagat,", "--rules pagat --joker-kickers", ddz.botzone.RULES, False),
        ("standard,", "--rules standard", "standard", True),
        (",三带二", "--ban triple_pair", ddz.Rules().without("triple_pair"), True),
        ("standard,", "--rules standard --doubling", ddz.Rules.named("standard").replace(doubling=True), True),
        (",", "--rules loose", "loose", True),
    ],
)
def test_a_files_rules_must_be_the_matchs(cli, tmp_path, cells, flags, rules, is_played):
    path, errors = tmp_path / "f.csv", []
    path.write_text("hands,rules,ban\n{} {} {},".format(*ddz.Game(seed=0).hands) + cells, encoding="utf-8")
    status, _, err = cli(f"arena greedy random --file {path} -j 1 {flags}")
    result = arena.run(["greedy", "random"], deals=path, rules=rules, on_error=errors.append, jobs=1)
    if is_played:
        assert (status, result.deals, errors) == (0, 1, [])
    else:
        assert (status, result.deals, [error.reason for error in errors]) == (2, 0, ["arena_files_rules"])
        assert "line 2: the file gives this deal the rules" in err


def test_so_must_those_of_a_title_and_of_a_saved_game(tmp_path):
    banned = ddz.Rules().without("triple_pair")
    (tmp_path / "titled").write_text("第1关 不能三带二\n{} {} {}".format(*ddz.Game(seed=0).hands), encoding="utf-8")
    arena.run(["greedy"] * 2, deals=1, rules=banned, save=tmp_path / "saved", jobs=1)
    for name in "titled", "saved":
        assert arena.run(["greedy"] * 2, deals=tmp_path / name, rules=banned, jobs=1).deals == 1
        with pytest.raises(ddz.ArgumentError, match="give the match the same rules"):
            arena.run(["greedy"] * 2, deals=tmp_path / name, jobs=1)


def test_ctrl_c_has_the_result_so_far_even_while_a_deal_is_counted(monkeypatch):
    add, expected = Standings.add, arena.run([first, "random"], deals=3, jobs=1)

    def interrupted(standings, outcome):
        if standings.deals == 2:
            signal.raise_signal(signal.SIGINT)
        add(standings, outcome)

    monkeypatch.setattr(Standings, "add", interrupted)
    with pytest.raises(KeyboardInterrupt) as raised:
        arena.run([first, "random"], jobs=1)
    assert (raised.value.result, signal.getsignal(signal.SIGINT)) == (expected, signal.default_int_handler)


def begun():
    game = ddz.Game(seed=0, landlord=0)
    game.step(first(game))
    return game


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"bots": ["greedy"] * 4}, "arena_bot_count"),
        ({"bots": [Locked, "greedy"]}, "class_for_bot"),
        ({"deals": [begun()]}, "arena_game_begun"),
        ({"deals": [ddz.Game(seed=0)]}, "arena_no_landlord"),
        ({"deals": [ddz.Game(seed=0, landlord=0)], "bidding": True}, "arena_has_landlord"),
        ({"deals": [ddz.Game(seed=0, landlord=0, rules="loose")]}, "arena_other_rules"),
        ({"encoding": "utf-8"}, "arena_encoding_without_file"),
        ({"resume": True}, "arena_nothing_to_resume"),
        ({"move_time_limit": float("nan")}, "arena_time_limit"),
    ],
)
def test_what_is_refused(options, reason):
    with pytest.raises(ddz.ArgumentError) as raised:
        arena.run(**{"bots": ["greedy", "random"], "jobs": 1} | options)
    assert raised.value.reason == reason


def test_progress_can_end_a_match():
    def progress(deals):
        if deals:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        arena.run(["greedy", "random"], deals=10**9, progress=progress, jobs=2)


def test_results_are_values():
    result = arena.run(["greedy", "random"], deals=10, sprt=arena.Sprt(), jobs=1)
    for value in result, arena.league(["greedy", "random"], deals=10, jobs=1), arena.Sprt(), BotSpec("greedy"):
        for twin in eval(repr(value)), pickle.loads(pickle.dumps(value)):
            assert (twin, hash(twin)) == (value, hash(value))
    assert result != replace(result, seed=1)


def test_frozen_values_load():
    """Stored data: add a file for a new format, never change one."""
    result, bot, role, interval, test, arrays, sprt, spec, error = pickle.loads((DATA / "arena-1.pickle").read_bytes())
    assert (result.bots[0], bot.overall, role.wins, result.sprt) == (bot, role, interval, test)
    assert (result.games, arrays.scores.shape, sprt, spec) == (
        20,
        (10, 2, 3),
        arena.Sprt(),
        BotSpec("greedy", name="x"),
    )
    assert (type(error), error.reason, error.deal, error.view.seat) == (arena.BotError, "bot_returned_none", 1, 0)
