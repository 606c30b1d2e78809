"""`ddz advise`."""

import json
import sys
from contextlib import suppress
from functools import partial

import click

import ddz
from ddz.analysis._budget import ADVICE_SECONDS
from ddz.cli.messages import as_note, note_lookalikes
from ddz.cli.options import SEEDS, RuleFlags, json_option, lang_option, rule_options
from ddz.cli.speech import follow, say

SHOWN_MOVES = 5


@click.command()
@click.argument("hand", metavar="[HAND]", required=False)
@click.option(
    "--seat",
    "place",
    default="0",
    metavar="SEAT",
    help="Your seat, from 0 in playing order, or your role: landlord, next or previous. Default: 0.",
)
@click.option("--landlord", type=int, metavar="SEAT", help="The landlord's seat, unless the bids say.")
@click.option("--kitty", metavar="CARDS", help="The three cards that the landlord took, if you know them.")
@click.option("--moves", default="", metavar="MOVES", help="Everyone's moves so far, passes too, between commas.")
@click.option("--bids", default="", metavar="BIDS", help="Everyone's bids so far, passes too, between commas.")
@click.option("--first-bidder", default=0, metavar="SEAT", help="The seat that bids first. Default: 0.")
@click.option("--doubles", default="", metavar="BIDS", help="Each double or pass, from the seat after the landlord.")
@click.option("--bid", type=int, metavar="N", help="What a game with --landlord is played for. Default: 1.")
@rule_options(whole_games=True)
@click.option(
    "--top",
    default=SHOWN_MOVES,
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many moves to show. Default: {SHOWN_MOVES}.",
)
@click.option("--best-score", is_flag=True, help="Play for the most points, and not for the best chance.")
@click.option("--seed", default=0, type=SEEDS, metavar="N", help="Fixes the deals that the bot imagines. Default: 0.")
@click.option(
    "--time-limit",
    default=ADVICE_SECONDS,
    metavar="SECONDS",
    help=f"The longest that it looks for a sure win. Default: {ADVICE_SECONDS:g}.",
)
@click.option("--interactive", "-i", is_flag=True, help="Go on turn by turn. Without a hand, it asks for it.")
@json_option
@lang_option
def advise(
    hand: str | None,
    place: str,
    landlord: int | None,
    kitty: str | None,
    moves: str,
    bids: str,
    first_bidder: int,
    doubles: str,
    bid: int | None,
    rule_flags: RuleFlags,
    top: int,
    best_score: bool,
    seed: int,
    time_limit: float,
    interactive: bool,
    as_json: bool,
) -> None:
    """Advise one seat of a real game.

    Shows the best moves or bids with their chances, the cards still out, and what the others probably hold.
    It says so when a move is proved to win however the unseen cards lie.

    HAND is your cards, as they were dealt or as they are now.

    \b
    Examples:
      ddz advise 3446789TJQQKA222R
      ddz advise 3446789TJQQKA222R --seat 2 --bids "1, pass"
      ddz advise 3446789TJQQKA222R --seat 2 --landlord 0 --kitty 55K --moves "33, 55"
      ddz advise 3446789TJQQKA222R --seat next --moves 33
      ddz advise --interactive --rules standard --bidding-rule rob
    """
    from ddz.analysis._advise import advice_fields
    from ddz.analysis._seat_view import History, seat_view
    from ddz.analysis._solving import SolveOptions
    from ddz.cli.advise.display import show_advice, show_view
    from ddz.cli.advise.turns import advise_turn_by_turn
    from ddz.cli.terminal.screen import Screen
    from ddz.sessions import Advisor

    follow(hand, kitty, moves, bids, doubles, place)
    if interactive and as_json:
        raise click.UsageError(say("{flag} doesn't go with {other}.", flag="--interactive", other="--json"))
    seat, landlord = _seats(place, landlord, has_bids=bool(bids))
    history = History(
        landlord=landlord,
        bid=bid,
        kitty=kitty or None,
        first_bidder=first_bidder,
        bids=bids,
        doubles=doubles,
        moves=moves,
        rules=(rules := rule_flags.rules()),
    )
    if hand is None and (not interactive or seat or history != History(bids="", doubles="", moves="", rules=rules)):
        raise click.UsageError(say("Give your hand, or just --interactive and the rules."))
    SolveOptions(time_limit=time_limit).check()
    note_lookalikes(hand, kitty)
    view, note = (None, None) if hand is None else seat_view(hand, seat, history)
    if note:
        print(as_note(note), file=sys.stderr)
    ask = partial(Advisor.advice, objective="score" if best_score else "win", seed=seed, time_limit=time_limit)
    if interactive or view is None:
        return advise_turn_by_turn(view, rules, ask, top)
    _check_turn(view)
    advice = ask(Advisor(view))
    if as_json:
        print(json.dumps(advice_fields(advice), default=str))
    else:
        show_view(screen := Screen(), advice)
        show_advice(screen, advice, top)


def _seats(place: str, landlord: int | None, has_bids: bool) -> tuple[int, int | None]:
    """The person's and the landlord's. A role counts from the landlord, whose seat is then 0 by default."""
    with suppress(ValueError):
        return int(place), landlord
    from ddz.cli.advise.reasons import AdviseReason
    from ddz.sessions._written_deal import seat_of_role

    if (seat := seat_of_role(place, landlord or 0)) is None:
        raise ddz.ArgumentError(AdviseReason.NOT_A_SEAT(argument="seat", text=place))
    if has_bids:
        raise ddz.ArgumentError(AdviseReason.ROLE_WITH_BIDS(argument="seat"))
    return seat, landlord or 0


def _check_turn(view: ddz.View) -> None:
    from ddz.cli.advise.reasons import AdviseReason

    if view.is_over:
        raise ddz.PositionError(AdviseReason.NOTHING_TO_ADVISE())
    if view.turn != view.seat:
        raise ddz.PositionError(AdviseReason.OTHER_SEATS_TURN(turn=view.turn, seat=view.seat))
