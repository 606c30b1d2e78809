"""`ddz.batch.solve`."""

import signal
import threading

import numpy as np
import pytest

import ddz
from support.minimax import endgames
from support.positions import leads

SIGNS = {"win": 1, "loss": -1, "unknown": 0}


def arguments_of(positions):
    rules = positions[0].rules
    return {
        "counts": [[hand.counts for hand in position.hands] for position in positions],
        "landlord": [position.landlord for position in positions],
        "turn": [position.turn for position in positions],
        "last": [ddz.action_id(position.last or ddz.PASS, rules) for position in positions],
        "last_by": [position.last_by or 0 for position in positions],
        "rules": rules,
    }


@pytest.mark.parametrize(("threads", "node_limit"), [(1, None), (3, None), (2, 0), (1, 1), (2, 40)])
@pytest.mark.parametrize("players", [2, 3])
def test_each_row_gets_the_answer_of_solve(players, threads, node_limit):
    rules, positions = ddz.Rules.named("loose").without("triple_pair"), []
    for lead in endgames(200, 25, "rows"):
        if len(lead.hands) == players:
            position = ddz.Position(*lead.hands, landlord=lead.landlord, turn=lead.turn, rules=rules)
            positions.append(position.after(position.legal_moves()[0]) if len(positions) % 2 else position)
    outcomes, moves = ddz.batch.solve(**arguments_of(positions), node_limit=node_limit, threads=threads)
    solutions = [ddz.solve(position, node_limit=node_limit) for position in positions]
    assert (outcomes.dtype, moves.dtype) == (np.int8, np.int32)
    assert outcomes.tolist() == [SIGNS[each.outcome] for each in solutions]
    assert moves.tolist() == [ddz.action_id(each.move, rules) if each.move else ddz.batch.NO_PLAY for each in solutions]


def test_no_rows_and_a_bad_one():
    assert [each.shape for each in ddz.batch.solve([], rules="house")] == [(0,), (0,)]
    with pytest.raises(ddz.PositionError, match="row 1: the hands have 5 cards of rank 3"):
        ddz.batch.solve([[ddz.Hand(h).counts for h in row] for row in [("3", "4"), ("333", "33")]], rules="house")


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_its_threads(threads):
    arguments, before = arguments_of(leads(50, (20, 17, 17))), threading.active_count()
    for name in arguments.keys() - {"rules"}:
        arguments[name] = np.repeat(arguments[name], 2000, axis=0)  # minutes of work at any speed
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])

    def solve_until_interrupted():  # however early the signal comes, it is inside this call
        timer.start()
        ddz.batch.solve(**arguments, threads=threads)

    with pytest.raises(KeyboardInterrupt):
        solve_until_interrupted()
    timer.join()
    assert threading.active_count() == before
