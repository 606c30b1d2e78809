"""`ddz solve`."""

import json
import sys

import click

import ddz
from ddz.cli import LIMIT_REACHED
from ddz.cli.options import ban_option, chosen_rules, json_option, last_option, rules_option
from ddz.cli.progress import progress_line


@click.command()
@click.argument("hands", metavar="HAND HAND [HAND]", nargs=-1, required=True)
@click.option("--landlord", type=int, metavar="SEAT", help="The landlord's seat. Needed with three hands; else 0.")
@click.option("--turn", default=0, metavar="SEAT", help="The seat to move. Default: 0.")
@last_option
@click.option("--last-by", type=int, metavar="SEAT", help="The seat that played --last. Needed with three hands.")
@rules_option
@ban_option
@click.option("--time-limit", type=float, metavar="SECONDS", help="Give up after this long, and answer unknown.")
@click.option("--threads", default=1, metavar="N", help="How many threads search. Default: 1.")
@click.option("--all", "every_move", is_flag=True, help="Solve every legal move.")
@json_option
def solve(
    hands: tuple[str, ...],
    landlord: int | None,
    turn: int,
    last: str | None,
    last_by: int | None,
    rules_name: str | None,
    bans: tuple[str, ...],
    time_limit: float | None,
    threads: int,
    every_move: bool,
    as_json: bool,
) -> None:
    """Solve an endgame with open hands, exactly.

    Says whether the side to move wins against any defence, and with which move. The hands are in
    playing order, and their seats count from 0. Quote a hand that has spaces.

    \b
    Examples:
      ddz solve RAQQJJT999844 B22AAT886633
      ddz solve 3KK2 4AA --last 5 --all
      ddz solve 3KK2 4AA 55B --landlord 0 --rules standard
    """
    rules = chosen_rules(rules_name, bans)
    position = ddz.Position(*hands, landlord=landlord, turn=turn, last=last, last_by=last_by, rules=rules)
    if not as_json:
        print(_description(position), flush=True)
    if note := _standard_note(position):
        print(note, file=sys.stderr)

    with progress_line() as progress:
        if every_move:
            solutions = ddz.analyze(position, time_limit=time_limit, threads=threads, progress=progress)
            outcomes = {move: solution.outcome for move, solution in solutions.items()}
            outcome, move = _best(outcomes)
            nodes = sum(solution.nodes for solution in solutions.values())
        else:
            solution = ddz.solve(position, time_limit=time_limit, threads=threads, progress=progress)
            outcomes, outcome, move, nodes = {}, solution.outcome, solution.move, solution.nodes

    if as_json:
        answer = {"outcome": outcome, "move": move, "nodes": nodes} | _fields(position)
        if every_move:
            answer["moves"] = [{"move": each, "outcome": result} for each, result in outcomes.items()]
        print(json.dumps(answer, default=str))
    else:
        print(_verdict(position, outcome, move))
        for result in ddz.Outcome:
            if found := [str(each) for each in outcomes if outcomes[each] == result]:
                print(f"  {result}: {' '.join(found)}")
    if ddz.Outcome.UNKNOWN in (outcome, *outcomes.values()):
        sys.exit(LIMIT_REACHED)


def _best(outcomes: dict[ddz.Play, ddz.Outcome]) -> tuple[ddz.Outcome, ddz.Play | None]:
    """A position's outcome and move, as `solve` would give them, from the outcomes of its moves."""
    for move, outcome in outcomes.items():
        if outcome == ddz.Outcome.WIN:
            return outcome, move
    if ddz.Outcome.UNKNOWN in outcomes.values():
        return ddz.Outcome.UNKNOWN, None
    return ddz.Outcome.LOSS, next(iter(outcomes))


def _fields(position: ddz.Position) -> dict[str, object]:
    names = ("hands", "landlord", "turn", "last", "last_by")
    rules = {"rules": position.rules.replace(banned=()), "ban": position.rules.banned}
    return {name: getattr(position, name) for name in names} | rules


def _description(position: ddz.Position) -> str:
    width = max(len(hand) for hand in position.hands)
    lines = []
    for seat, hand in enumerate(position.hands):
        role = "landlord" if seat == position.landlord else "peasant"
        state = {position.turn: "to move", position.last_by: f"played {position.last}"}.get(seat, "")
        if position.last is not None and not state and seat == (position.turn - 1) % len(position.hands):
            state = "passed"
        lines.append(f"seat {seat}  {role:<8}  {hand!s:<{width}}  {state}".rstrip())
    return "\n".join([*lines, f"rules   {position.rules}"])


def _verdict(position: ddz.Position, outcome: ddz.Outcome, move: ddz.Play | None) -> str:
    if outcome == ddz.Outcome.UNKNOWN:
        return "unknown: the time limit was reached"
    side = "landlord" if position.turn == position.landlord else "peasant" + "s" * (len(position.hands) == 3)
    if outcome == ddz.Outcome.LOSS:
        return f"loss for the {side}: every move loses against best play"
    return f"win for the {side}: {'pass' if move == ddz.PASS else f'play {move}'}"


def _standard_note(position: ddz.Position) -> str | None:
    """A warning, if the rules are `house` and a hand holds a play that `standard` judges otherwise."""
    house, standard = (ddz.Rules.named(name).without(*position.rules.banned) for name in ("house", "standard"))
    if position.rules != house:
        return None
    for hand in position.hands:
        ours, theirs = (ddz.legal_moves(hand, rules=rules) for rules in (house, standard))
        differing = set(ours).symmetric_difference(theirs)
        if differing:
            play = next(play for play in theirs + ours if play in differing)
            legal = (
                "is legal under standard but not house" if play in theirs else "is legal under house but not standard"
            )
            return f"note: {play} {legal}, so the answer may differ; most people play with --rules standard"
    return None
