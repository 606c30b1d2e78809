import os
import signal
import subprocess
import sys
import time

import pytest

import ddz
from ddz import arena
from ddz.arena import BotSpec
from support.systems import is_running

SEED = 1
IN_A_CHILD = {"move_time_limit": 600}  # just one, since each takes a while to start


def failing(fail):
    """A bot that fails in the middle of a game, a few deals into the match."""
    third = ddz.Game(seed=arena.run(["random"] * 2, deals=3, seed=SEED, jobs=1).per_deal.seed[2]).hands

    def act(view):
        if view.hand + view.played[view.seat] in third and len(view.moves) > 5:
            return fail()
        return str(view.legal_moves()[0])

    return act


def error_of(bot, **options):
    with pytest.raises(arena.BotError) as raised:
        arena.run([BotSpec(bot, name="mine") if callable(bot) else bot, "random"], seed=SEED, **{"jobs": 1} | options)
    return raised.value


@pytest.mark.parametrize(
    ("fail", "options", "reason"),
    [
        (lambda: None, {}, "bot_returned_none"),
        (lambda: "33333", {}, "bot_illegal_move"),
        (lambda: os._exit(3), IN_A_CHILD, "bot_crashed"),
        (lambda: os.kill(os.getpid(), signal.SIGTERM), IN_A_CHILD | {"bidding": True}, "bot_crashed"),
        (lambda: 10**10**10, {"move_time_limit": 3}, "bot_too_slow"),  # which holds the GIL
    ],
)
def test_a_fault_has_its_position_and_the_deals_before_it(fail, options, reason, tmp_path):
    bidding = options.get("bidding", False)
    expected = error_of(failing(lambda: 1 / 0), bidding=bidding)
    assert (expected.reason, type(expected.__cause__)) == ("bot_raised", ZeroDivisionError)
    error = error_of(
        failing(lambda: (tmp_path / "pid").write_text(str(os.getpid())) and fail()), save=tmp_path / "f", **options
    )
    assert (error.reason, error.bot, error.view, error.result) == (reason, "mine", expected.view, expected.result)
    assert (error.result.deals, error.deal) == (2, 3)
    assert len((tmp_path / "f").read_text().splitlines()) == error.result.games
    assert not (options and is_running(int((tmp_path / "pid").read_text())))


def test_the_limit_holds_for_our_bots_too():
    error = error_of("search:1000000000", move_time_limit=0.2)
    assert (error.reason, error.view) == ("bot_too_slow", ddz.Game(seed=SEED, landlord=0).view(0))


def test_a_move_that_comes_late_is_a_fault():
    assert error_of(lambda view: time.sleep(0.02) or "3", move_time_limit=0.01).reason == "bot_too_slow"


def test_setting_a_bot_up_is_no_part_of_a_move():
    naps = iter([3.5])

    def make(_seed):
        time.sleep(next(naps, 0))
        return lambda view: view.legal_moves()[0]

    assert arena.run([BotSpec(make, kind="factory"), "random"], deals=1, move_time_limit=2).games == 2


def test_a_module_that_crashes_as_it_loads(module_of):
    module_of("import os; os._exit(7)")
    assert str(error_of("mine:act")) == "mine:act crashed while it loaded: its process ended with status 7"


@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        (lambda step: step.moves[step.offsets[:-1]] / 1, "bot_bad_ids"),
        (lambda step: step.moves[:1], "bot_bad_ids"),
        (lambda step: None, "bot_bad_ids"),
        (lambda step: os._exit(1), "bot_crashed"),
    ],
)
def test_a_policy_that_fails(policy, reason):
    options = IN_A_CHILD if reason == "bot_crashed" else {}
    assert error_of(BotSpec(policy, kind="policy"), deals=3, **options).reason == reason


@pytest.mark.parametrize("wrong", [-1, 6737, 10**6])
def test_a_policys_illegal_id_is_traced_to_its_deal(wrong):
    def policy(step):
        ids = step.moves[step.offsets[:-1]]
        ids[4] = wrong
        return ids

    error = error_of(BotSpec(policy, kind="policy"), deals=5)
    assert (error.reason, error.id, error.deal) == ("bot_illegal_id", wrong, 3)
    assert error.view == ddz.Game(seed=error.seed, landlord=0).view(0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals")
@pytest.mark.parametrize(("signals", "jobs"), [([signal.SIGINT], 1), ([signal.SIGINT] * 2, 2), ([signal.SIGTERM], 1)])
def test_a_bot_that_holds_the_gil_is_not_left_behind(module_of, signals, jobs):
    module_of(
        "import ctypes, os\ndef act(view):\n    os.write(2, b'%d\\n' % os.getpid())\n    ctypes.PyDLL(None).sleep(600)"
    )
    command = [sys.executable, "-m", "ddz", "arena", "mine:act", "random", "-j", str(jobs)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        children = {int(process.stderr.readline()) for _ in range(jobs)}
        for each in signals:
            process.send_signal(each)
            time.sleep(0.2)
        try:
            process.communicate(timeout=30)  # the pipe ends when no process has it open
        except subprocess.TimeoutExpired:
            for child in children:
                os.kill(child, signal.SIGKILL)
            raise
    assert (len(children), process.returncode) == (jobs, 130 if signals[0] == signal.SIGINT else -signal.SIGTERM)
