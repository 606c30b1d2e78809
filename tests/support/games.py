"""Games for the tests to look at."""

import random

import ddz

# The landlord's hand goes out in two plays, or in many; the kitty is 2BR.
HANDS = ["33344455566677789", "3456789TTTTJJJJQQ", "8899QQKKKKAAAA222"]


def moments(seed, **options):
    """One game of random moves, at the start and after each move."""
    game, rng = ddz.Game(seed=None if "hands" in options else seed, **options), random.Random(seed)
    yield game
    while not game.is_over:
        game.step(rng.choice(game.legal_moves()))
        yield game


def finished(seed, **options):
    *_, game = moments(seed, **options)
    return game


def after(moves, **options):
    """A game after moves that are separated by commas."""
    game = ddz.Game(**(options if "seed" in options else {"hands": HANDS} | options))
    for move in filter(None, moves.split(",")):
        game.step(move.strip())
    return game


def turns(seed, **options):
    """The view of the seat to move, at each turn of a random game."""
    return [game.view(game.turn) for game in moments(seed, **options) if not game.is_over]


def random_actions(step, rng):
    """One of the legal moves of each game of a VecEnv."""
    return step.moves[step.offsets[:-1] + rng.integers(step.offsets[1:] - step.offsets[:-1])]


def badly_played():
    """Seat 0 bids 3 on a poor hand, leads its highest cards one by one, and passes whenever it may."""
    game, bot = ddz.Game(seed=1), ddz.bots.make("greedy", 1)
    game.step("bid 3")
    while not game.is_over and len(game.moves) < 18:
        view = game.view(game.turn)
        game.step(bot.act(view) if view.seat else "pass" if view.last else ddz.Hand(max(view.hand)))
    return game
