import pytest

import ddz
from support import texts


def test_a_trick_goes_round():
    start = ddz.Position("3KK2", "4AA", "55B", landlord=1)
    assert (start.hands, start.landlord, start.rules) == (tuple(map(ddz.Hand, ["3KK2", "4AA", "55B"])), 1, ddz.Rules())
    assert (start.turn, start.last, start.last_by, start.is_over, start.winner) == (0, None, None, False, None)
    passed = start.after("3").after("pass")
    assert passed == ddz.Position("KK2", "4AA", "55B", landlord=1, turn=2, last="3", last_by=0)
    assert texts(passed.legal_moves()) == ["5", "B", "pass"]
    assert passed.after(ddz.PASS) == ddz.Position("KK2", "4AA", "55B", landlord=1)
    assert texts(passed.after("5").after("pass").legal_moves()) == ["A", "pass"]


def test_two_hands_need_no_seats():
    position = ddz.Position("3KK2", "4AA", last="5")
    assert position == ddz.Position("3KK2", "4AA", landlord=0, turn=0, last="5", last_by=1)
    assert ddz.Position("3", "4", last=ddz.PASS) == ddz.Position("3", "4")


def test_the_kickers_on_the_table_count():
    assert ddz.Position("3", "4", last="5556") != ddz.Position("3", "4", last="5557")


def test_the_end():
    end = ddz.Position("34", "5", turn=1).after("5")
    assert (end.is_over, end.winner, end.legal_moves()) == (True, 1, [])
    with pytest.raises(ddz.IllegalPlayError, match="game is over"):
        end.after("pass")


def test_bare_cards_take_a_reading_that_beats_the_table():
    position = ddz.Position("777888999TTT", "2", last="333444555+JQK", rules="loose")
    assert str(position.after("777888999TTT").last) == "888999TTT+777"


@pytest.mark.parametrize(
    ("last", "move", "cause"),
    [
        (None, "pass", "a leader can't pass"),
        (None, "AA", "seat 0 doesn't hold AA: its hand is 3KK2"),
        (None, "3K", "not a play"),
        ("5", "3", "3 doesn't beat 5"),
    ],
)
def test_illegal_moves(last, move, cause):
    with pytest.raises(ddz.IllegalPlayError, match=cause):
        ddz.Position("3KK2", "4AA", last=last).after(move)


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        (["3"], {}, "two or three hands"),
        (["3", "4", "5", "6"], {}, "two or three hands"),
        (["333", "33"], {}, "5 cards of rank 3"),
        (["3333"] * 3, {"landlord": 0, "last": "3333", "last_by": 1}, "16 cards of rank 3"),
        (["33", "4"], {"last": "555+3", "turn": 2}, "turn, a seat, must be from 0 to 1, not 2"),
        (["3333", "4"], {"last": "555+3"}, "and the last play have 5 cards of rank 3"),
        (["3R", "4"], {"last": "R"}, "red joker twice"),
        (["3", ""], {}, "seat 1 is empty"),
        (["333344445555666677778", "9"], {}, "seat 0 has 21 cards"),
        (["3", "4", "5"], {}, "landlord must be given"),
        (["3", "4", "5"], {"landlord": 0, "last": "6"}, "last_by must be given"),
        (["3", "4"], {"landlord": -1}, "landlord, a seat,"),
        (["3", "4"], {"landlord": 2**64}, "landlord, a seat,"),
        (["3", "4"], {"last": "5", "last_by": 2}, "last_by, a seat,"),
        (["3", "4"], {"last": "5", "last_by": 0}, "which is to move"),
        (["3", "4"], {"last_by": 1}, "no last play"),
    ],
)
def test_impossible_positions(hands, options, cause):
    with pytest.raises(ddz.PositionError, match=cause):
        ddz.Position(*hands, **options)


def test_the_last_play_must_be_one():
    with pytest.raises(ddz.IllegalPlayError, match="56 is not a play"):
        ddz.Position("3", "4", last="56")
