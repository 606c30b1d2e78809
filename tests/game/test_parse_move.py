"""`parse_move` gives the move that would be made, or the same refusal."""

import pytest

import ddz
from support.games import after, moments

TEXTS = ["pass", "3", "K K", "王", "333+4", "34567", "bid 1", "3分", "call", "double", "35", "what", ""]
RULES = [ddz.Rules(), ddz.Rules(bidding="rob", doubling=True)]


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except ddz.DdzError as error:
        return type(error), str(error)


def made_by_step(game, text):
    game = game.copy()
    game.step(text)
    return game.undo()


def offers(game):
    return TEXTS + [str(move).replace("+", "") for move in game.legal_moves()[-3:]]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_a_game_and_the_movers_view_parse_what_step_makes(seed, rules):
    for game in moments(seed, rules=rules):
        before = game.copy()
        for text in offers(game):
            made = outcome(made_by_step, game, text)
            assert outcome(game.parse_move, text) == made
            assert outcome(game.view(game.turn).parse_move, text) == made
        assert game == before


@pytest.mark.parametrize("seed", range(3))
def test_a_position_and_a_bystanders_view_parse_what_after_makes(seed):
    for game in moments(seed, landlord=0):
        for state in game.position(), game.view((game.turn + 1) % 3):
            for text in offers(game):
                parsed = outcome(state.parse_move, text)
                expected = parsed if isinstance(parsed, tuple) else state.after(parsed)
                assert outcome(state.after, text) == expected


def test_a_view_parses_the_last_bid_without_the_kitty():
    assert after("").view(0).parse_move("bid 3") == ddz.Bid(3)


def test_cards_with_two_readings_get_the_one_that_beats():
    lead = ddz.Position("333444555666", "7", rules="loose")
    reply = ddz.Position("777888999TTT", "K", last="333444555+6JQ", rules="loose")
    assert str(lead.parse_move("333444555666")) == "333444555666"
    assert str(reply.parse_move("777888999TTT")) == "888999TTT+777"
