"""Has the solver review games, and gives the result as JSON fields or on the screen."""

from itertools import groupby

import ddz
from ddz._i18n.language import Language
from ddz.analysis._review import Review, Verdict, review_of
from ddz.cli.solve.answers import Question
from ddz.cli.terminal.layout import aligned
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.terminal.screen import BAD, DOUBTFUL, GOOD, Screen

_SIDES = {True: "landlord", False: "peasants", None: "unknown"}  # by whether the landlord wins


class Reviewer:
    def __init__(self, time_limit: float, threads: int = 1) -> None:
        Question(time_limit=time_limit, threads=threads).check()
        self._time_limit, self._threads = time_limit, threads

    def review(self, game: ddz.Game) -> Review:
        solver, share = ddz.Solver(), 0.0
        bar = ProgressBar("positions")

        def show(done: float) -> None:
            nonlocal share
            share = done
            bar.show(round(share * (len(game.moves) + 1)), share)

        def solve(position: ddz.Position) -> ddz.Solution:
            limit, threads = self._time_limit, self._threads
            return solver.solve(position, time_limit=limit, threads=threads, progress=lambda _: show(share))

        with bar:
            return review_of(game, solve, show)


def review_fields(review: Review) -> dict[str, object]:
    """For `json.dumps` with `default=str`."""
    start = review.positions[0] if review.positions else None
    moves = [
        {"seat": each.position.turn, "move": each.move, "before": each.before, "after": each.after}
        | {"mistake": each.is_mistake, "better": each.better}
        for each in review.verdicts
    ]
    winner = _SIDES[review.landlord_wins[0]] if start else None
    return {"hands": start and start.hands, "landlord": start and start.landlord, "favoured": winner, "moves": moves}


def show_review(screen: Screen, review: Review, you: int | None = None) -> None:
    language = screen.language
    if not review.positions:
        return screen.say("no landlord")
    start = review.positions[0]
    names = [language.role(seat, start.landlord) for seat in range(3)]
    for seat in [(start.landlord + offset) % 3 for offset in range(3)]:
        screen.cards(start.hands[seat], names[seat], *([language.say("you")] if seat == you else []))
    if you is not None:
        names[you] = language.say("with role", who=language.say("you"), role=names[you])

    screen.write()
    rows = [["", *map(language.say, ("player column", "move column")), "", language.say("winner column")]]
    rows.append(["", "", language.say("at the start"), "", language.say(_SIDES[review.landlord_wins[0]])])
    for number, each in enumerate(review.verdicts, start=1):
        made = [f"{number:3}", names[each.position.turn], language.cards(each.move), "??" if each.is_mistake else ""]
        rows.append([*made, language.say(_SIDES[review.landlord_wins[number]])])
    for row, line in zip(rows, aligned(rows), strict=True):
        screen.write(line, BAD if row[3] else "")

    for number, each in enumerate(review.verdicts, start=1):
        if each.is_mistake:
            screen.write()
            _show_mistake(screen, each, number, names)
    _sum_up(screen, review)


def _sum_up(screen: Screen, review: Review) -> None:
    if unjudged := [number for number, each in enumerate(review.verdicts, start=1) if each.is_mistake is None]:
        screen.write()
        return screen.say("unjudged", numbers=_runs(unjudged, screen.language), style=DOUBTFUL)
    if not any(each.is_mistake for each in review.verdicts):
        screen.write()
        screen.say("no mistakes", style=GOOD)
    if None in review.landlord_wins:
        screen.say("no advice", style=DOUBTFUL)


def _show_mistake(screen: Screen, verdict: Verdict, number: int, names: list[str]) -> None:
    language, position = screen.language, verdict.position
    fields = {"number": number, "who": names[position.turn], "move": language.cards(verdict.move)}
    if verdict.better is None:
        screen.say("bare mistake", style=BAD, **fields)
    else:
        screen.say("mistake", better=language.cards(verdict.better), style=BAD, **fields)
    for seat in [(position.turn + offset) % 3 for offset in range(3)]:
        screen.entry(f"  {language.role(seat, position.landlord)}", language.cards(position.hands[seat]))
    if position.last is not None:
        screen.entry(f"  {language.say('to beat')}", language.cards(position.last))


def _runs(numbers: list[int], language: Language) -> str:
    """As in "1-4, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return language.items(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
