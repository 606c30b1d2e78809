import pickle

import pytest

import ddz
from ddz.sessions import Advice, PlayAlong
from support import DATA, texts
from support.clocks import slow_down

PUZZLE = ddz.Position("RAQQJJT999844", "B22AAT886633")


def state(session):
    return session.start, session.seat, session.moves, session.position


def test_the_advice_wins_against_any_defence():
    for choice in (0, -1):
        session = PlayAlong(PUZZLE)
        while not session.position.is_over:
            advice = session.advice()
            assert (advice.outcome, advice.move is None) == ("win", session.position.turn == 1)
            session.step(advice.move or session.position.legal_moves()[choice])
        assert (session.position.winner, session.advice()) == (0, Advice(outcome=ddz.Outcome.WIN))
        assert PlayAlong(PUZZLE, seat=1, moves=session.moves).advice().outcome == "loss"


def test_a_lost_position_gets_the_longest_defence():
    advice = PlayAlong(ddz.Position("55J", "7JKK")).advice()
    assert (advice.outcome, str(advice.move), advice.is_shortest) == ("loss", "J", True)


def test_the_longest_defence_is_found_on_a_busy_machine_too(monkeypatch):
    session = PlayAlong(ddz.Position("3345588TTJQKA2B", "57899TTJJQKKAA2"))
    idle = session.advice()
    slow_down(monkeypatch)
    assert (session.advice(), idle.is_shortest) == (idle, True)


def test_it_goes_on_under_other_rules():
    session = PlayAlong(ddz.Position("3444455", "6BR"), seat=0, moves=["3", "pass"]).with_rules("standard")
    session.step("4444+55")
    assert (session.position.winner, texts(session.moves)) == (0, ["3", "pass", "4444+55"])
    with pytest.raises(ddz.IllegalPlayError):
        session.with_rules("house")


def test_the_partner_is_advised_too():
    session = PlayAlong(ddz.Position("34", "5A", "6", landlord=2), moves=["3"])
    assert str(session.advice().move) == "A"
    assert texts(move for move, each in session.analyze().items() if each.outcome == "win") == ["A"]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_limit_gives_no_advice(seat):
    assert PlayAlong(PUZZLE, seat=seat).advice(time_limit=0) == Advice(outcome=ddz.Outcome.UNKNOWN)


def test_undo_and_restart():
    session = PlayAlong(ddz.Position("34K", "56", "7", landlord=0), moves=["k", "不要", "pass", "3", "5", "7"])
    assert texts(session.moves) == ["K", "pass", "pass", "3", "5", "7"]
    assert (str(session.undo()), session.position.turn) == ("7", 2)
    session.restart()
    assert (session.position, session.moves) == (session.start, ())
    with pytest.raises(ddz.IllegalPlayError) as refusal:
        session.undo()
    assert refusal.value.reason == "no_move_made"


def test_a_correction_keeps_the_moves_that_still_fit():
    session = PlayAlong(ddz.Position("345B", "67R"), moves=["3", "6"])
    assert session.correct(["345R", "67B"]) == ()
    assert texts(session.correct(["345R", "78B"])) == ["6"]
    assert texts([*session.moves, *session.position.hands]) == ["3", "45R", "78B"]


@pytest.mark.parametrize("hands", [["345R", "67R"], ["3", "4", "5"], ["3", ""]])
def test_a_refused_correction_changes_nothing(hands):
    session = PlayAlong(ddz.Position("345B", "67R"), moves=["3", "6"])
    before = state(session)
    with pytest.raises(ddz.PositionError):
        session.correct(hands)
    assert state(session) == before


def test_it_is_rebuilt_from_its_repr_and_its_pickles():
    session = PlayAlong(PUZZLE, seat=1, moves=["8", "pass"])
    frozen, advice, _ = pickle.loads((DATA / "sessions-1.pickle").read_bytes())
    for twin in (eval(repr(session)), pickle.loads(pickle.dumps(session)), frozen):
        assert state(twin) == state(session)
    assert advice == eval(repr(advice)) == Advice(outcome=ddz.Outcome.LOSS, move=ddz.classify("J"), is_shortest=True)


def test_only_a_win_that_our_side_threw_away_is_a_mistake():
    def mistake(*moves, **options):
        return ddz.sessions.PlayAlong(ddz.Position("3KK", "4A"), moves=moves, **options).mistake()

    assert mistake("3") == ddz.explain(ddz.Position("3KK", "4A"), "3")
    assert [mistake(), mistake("KK"), mistake("3", "pass"), mistake("3", "A", "pass")] == [None] * 4
    assert str(mistake("3", "pass", seat=1).better) in ("4", "A")
    assert ddz.sessions.PlayAlong(ddz.Position("3KK", "4A"), moves=["3"]).mistake(time_limit=0) is None
