"""What there is to learn from a line: what a losing move missed, and what a winning one does."""

from collections.abc import Iterator

from ddz.analysis._budget import Budget
from ddz.analysis._main_line import MainLine, main_line
from ddz.analysis._why_reasons import Why
from ddz_core.base.enums import Kind
from ddz_core.base.errors import Message
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.legal import legal_moves
from ddz_core.plays.play import PASS, Play

_SETS = (Kind.PAIR, Kind.TRIPLE, Kind.BOMB, Kind.ROCKET)


def what_it_missed(position: Position, move: Play, better: Play, budget: Budget) -> Message:
    """Names a play of the winning line that `move` has spent or broken up, or one of `move` that the line splits."""
    line, mover = main_line(position, better, True, budget), position.turn
    left, kept = position.hands[mover] - move, position.hands[mover] - better
    for play in line.regains(mover):
        if play in kept and play not in left:
            return Why.BETTER_KEEPS_ENTRY(better=better, play=play)
    for play in line.plan() if line.winner == mover else ():
        if _body(play) not in left and _body(play) not in move.cards:
            if play == better:
                return Why.BETTER_IS_BROKEN_UP(better=better, move=move)
            return Why.BETTER_KEEPS_WHOLE(better=better, play=play)
    for play in broken_up(line) if line.winner == mover else ():
        if play.cards == _body(move):
            return Why.BETTER_SPLITS(better=better, play=play)
    return Why.BETTER(better=better)


def broken_up(line: MainLine) -> tuple[Play, ...]:
    """The winner's pairs, triples, bombs and rocket whose cards go into several plays."""
    position = line.steps[0].position
    hand = position.hands[line.winner]
    return tuple(
        play
        for play in legal_moves(hand, rules=position.rules)
        if play.kind in _SETS and not set(play.cards) & set(hand - play)
        if not any(play.cards in each.cards for each in line.plan())
    )


def _body(play: Play) -> Hand:
    return Hand() if play == PASS else Hand(str(play).partition("+")[0])


def tactics(line: MainLine, budget: Budget) -> Iterator[Message]:
    """What the first move of a won line does, if players have a word for it."""
    position, move = line.steps[0].position, line.steps[0].move
    if move != PASS:
        reply = next((step for step in line.steps[1 : len(position.hands)] if step.move != PASS), None)
        if position.last is None and reply is not None and reply.seat == line.winner != position.turn:
            yield Why.FEEDS(play=move, reply=reply.move)
    elif plays := [play for play in position.legal_moves() if play != PASS]:
        if position.last_by is not None and position.same_side(position.turn, position.last_by):
            yield Why.LEAVES_LEAD()
        elif not any(budget.wins_with(position, play) for play in plays):
            yield Why.WAITS()
