"""`ddz review`: where a game was thrown away."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice

import click

import ddz
from ddz._i18n import N_
from ddz._i18n.language import Language
from ddz._policy.budget import TimeLimit
from ddz._policy.rule_choice import RuleChoice, under
from ddz._policy.solving import SolveOptions
from ddz._shapes.analysis import ReviewJson
from ddz._shapes.declaring import fields_of, printed
from ddz._tables.files import name_of, reading
from ddz._tables.record_files import read_lines, records_in, sniffed
from ddz.analysis import Review, ReviewedMove
from ddz.analysis._errors import Why
from ddz.cli import BAD_INPUT, LIMIT_REACHED
from ddz.cli.errors import CommandReason
from ddz.cli.explanations import explanation_lines
from ddz.cli.messages import as_error, follow, follow_save, say, spoken
from ddz.cli.options import (
    RuleFlags,
    games_folder,
)
from ddz.cli.terminal.layout import aligned, either_rules, percent, rules_heading, wrapped
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.terminal.screen import BAD, DOUBTFUL, GOOD, Screen
from ddz.sessions._open_rules import reviews_under
from ddz.sessions._saves import choice_of, lang_of, latest_save, seat_of
from ddz.sessions._written_games import limited, written_game

Found = str | list[ddz.Game]  # a record, or a written game under each rule set that allows it


def run_review(
    path: str | None,
    only: int | None,
    rule_flags: RuleFlags,
    encoding: str | None,
    time_limit: TimeLimit,
    threads: int,
    as_json: bool,
) -> None:

    reviewer, screen = Reviewer(time_limit, threads), Screen()
    if path is None and (path := latest_save(games_folder())) is None:
        raise click.UsageError(say("ddz play has saved no game yet, so give a FILE."))
    is_bad = is_cut_short = False
    named = rule_flags.choice()
    for number, found in _chosen(_games(path, named, encoding), path, only):
        try:
            game = ddz.Game.from_json(found) if isinstance(found, str) else found[0]
        except ddz.RecordError as error:
            place, file = CommandReason.IN_GAME if number else CommandReason.IN_FILE, name_of(path)
            print(as_error(error.within(place, file=file, number=number)), file=sys.stderr)
            is_bad = True
            continue
        fields = json.loads(found) if isinstance(found, str) else {}
        follow_save(lang_of(fields))
        choice = choice_of(game, fields, named) if isinstance(found, str) else named.among(each.rules for each in found)
        if as_json:
            game = choice.first(partial(under, game))
            reviews = {game.rules: reviewer.review(game)}
            print(printed({"game": number or 1} | fields_of(ReviewJson.of(reviews[game.rules]))), flush=True)
        else:
            reviews = reviews_under(game, choice, reviewer.review)
            if number:
                screen.write()
                screen.say("Game {number}", number=number, style="bold")
            if not (named if isinstance(found, list) else choice).is_settled:
                screen.say("Rules: {rules}", rules=either_rules(list(choice.attempt(partial(under, game))), spoken()))
            _show_each(screen, reviews, seat_of(fields))
        is_cut_short |= any(review.is_cut_short for review in reviews.values())
    sys.exit(BAD_INPUT if is_bad else LIMIT_REACHED if is_cut_short else 0)


def _show_each(screen: Screen, reviews: dict[ddz.Rules, Review], you: int | None) -> None:
    for rules, review in reviews.items():
        if len(reviews) > 1:
            screen.write()
            screen.write(rules_heading(rules, screen.language), "bold")
        show_review(screen, review, you)


def _games(path: str, choice: RuleChoice, encoding: str | None) -> Iterator[Found]:
    """The records of a file, or the one game that is written down in it."""
    with reading(path):
        are_records, lines = sniffed(read_lines(path, encoding))
        if are_records:
            yield from records_in(lines)
            return
        written = limited(lines)
    follow(*(line.text for line in written))
    with reading(path):
        games = choice.attempt(partial(written_game, written))
    yield list(games.values())


def _chosen(games: Iterator[Found], path: str, only: int | None) -> Iterator[tuple[int | None, Found]]:
    """Those to review, each with its number unless the file has no other."""

    numbered = enumerate(games, start=1)
    if only is None:
        first = list(islice(numbered, 2))
        yield from chain(first, numbered) if len(first) > 1 else [(None, first[0][1])]
        return
    number = 0
    for number, game in numbered:
        if number == only:
            yield number, game
            return
    raise ddz.ArgumentError(CommandReason.NO_SUCH_GAME(number=only, file=name_of(path), last=number))


_SIDES = {"landlord": N_("landlord"), "peasants": N_("peasants"), "unknown": N_("unknown")}
_LUCK: dict[bool | None, str] = {True: N_("could be seen"), False: N_("bad luck")}


class Reviewer:
    def __init__(self, time_limit: TimeLimit, threads: int = 1) -> None:
        SolveOptions(threads=threads).check()
        self._time_limit, self._threads = time_limit, threads

    def review(self, game: ddz.Game) -> Review:
        def show(progress: ddz.Progress) -> None:
            bar.show(progress.moves_done + 1, (progress.moves_done + 1) / (progress.moves_total + 1))

        with ProgressBar("positions") as bar:
            return ddz.review(game, time_limit=self._time_limit, threads=self._threads, progress=show)


def show_review(screen: Screen, review: Review, you: int | None = None) -> None:
    language = screen.language
    if review.hands is None or review.landlord is None or review.favoured is None:
        return screen.say("Nobody is the landlord, so no card was played.")
    names = [language.role(seat, review.landlord) for seat in range(3)]
    for seat in [(review.landlord + offset) % 3 for offset in range(3)]:
        screen.cards(review.hands[seat], names[seat], *([language.say("you")] if seat == you else []))
    if you is not None:
        names[you] = language.say("{who} ({role})", who=language.say("you"), role=names[you])

    screen.write()
    rows = [["", language.say("player"), language.say("move"), "", language.say("who wins then"), ""]]
    rows.append(["", "", language.say("(the start)"), "", _who_wins(review, language), ""])
    for number, each in enumerate(review.moves, start=1):
        mark = "??" if each.mistake else "?" if each.doublings_lost else ""
        made = [f"{number:3}", names[each.seat], language.cards(each.move), mark]
        rows.append(
            [
                *made,
                _who_wins(each, language),
                language.say(_LUCK[each.foreseeable]) if each.foreseeable in _LUCK else "",
            ]
        )
    for row, line in zip(rows, aligned(rows), strict=True):
        screen.write(line, {"??": BAD, "?": DOUBTFUL}.get(row[3], ""))

    for number, each in enumerate(review.moves, start=1):
        if each.mistake or each.doublings_lost:
            screen.write()
            _show_mistake(screen, each, number, names)
    _sum_up(screen, review)


def _who_wins(then: Review | ReviewedMove, language: Language) -> str:
    side = language.say(_SIDES[then.favoured or "unknown"])
    if then.favoured != "unknown" or then.landlord_chance is None:
        return side
    return language.say("{unknown} (landlord ~{chance}%)", unknown=side, chance=percent(then.landlord_chance))


def _sum_up(screen: Screen, review: Review) -> None:
    if review.unscored:
        screen.write()
        screen.say(
            "The search reached its limit before it saw whether these moves gave up points: {numbers}.",
            numbers=_runs(review.unscored, screen.language),
            style=DOUBTFUL,
        )
    if review.unjudged:
        screen.write()
        return screen.say(
            "The search reached its limit, so these moves are not judged: {numbers}. --time-limit gives it longer.",
            numbers=_runs(review.unjudged, screen.language),
            style=DOUBTFUL,
        )
    if not any(each.mistake for each in review.moves):
        screen.write()
        screen.say("With open cards, no move turned a win into a loss.", style=GOOD)
    if "unknown" in (review.favoured, *(each.favoured for each in review.moves)):
        screen.say("The search reached its limit, so the outcome is unknown.", style=DOUBTFUL)


def _show_mistake(screen: Screen, mistake: ReviewedMove, number: int, names: list[str]) -> None:
    language, position = screen.language, mistake.position
    fields = {"number": number, "who": names[position.turn], "move": language.cards(mistake.move)}
    if mistake.doublings_lost and mistake.best is not None:
        text = language.say_count(
            "Move {number}, {who}: {move} kept the win but gave up {count} doubling; {best} kept the best score.",
            "Move {number}, {who}: {move} kept the win but gave up {count} doublings; {best} kept the best score.",
            mistake.doublings_lost,
            best=language.cards(mistake.best),
            **fields,
        )
        screen.write(text, DOUBTFUL)
    elif mistake.better is None:
        screen.say(
            "Move {number}, {who}: {move} turned a win into a loss; the search reached its limit before it found "
            "the move that kept it.",
            style=BAD,
            **fields,
        )
    else:
        screen.say(
            "Move {number}, {who}: {move} turned a win into a loss; {better} kept it.",
            better=language.cards(mistake.better),
            style=BAD,
            **fields,
        )
    for seat in [(position.turn + offset) % 3 for offset in range(3)]:
        screen.entry(f"  {language.role(seat, position.landlord)}", language.cards(position.hands[seat]))
    if position.last is not None:
        screen.entry("  " + language.say("to beat"), language.cards(position.last))
    if (explanation := mistake.explanation) is not None:
        remarks = tuple(each for each in explanation.remarks if each.reason != Why.BETTER)  # which is said above
        screen.write("\n".join(explanation_lines(replace(explanation, remarks=remarks), language, screen.columns)))
    if luck := _luck(mistake, language):
        screen.write("\n".join(f"  {line}" for line in wrapped(luck, screen.columns - 2)))


def _luck(mistake: ReviewedMove, language: Language) -> str | None:
    if mistake.foreseeable is None or mistake.chance is None:
        return None
    fields = {"move": language.cards(mistake.move), "chance": percent(mistake.chance)}
    if mistake.advised is None or mistake.advised_chance is None:
        return language.say(
            "Bad luck: from that seat the bot gives {move} {chance}%, and no winning move looks clearly better.",
            **fields,
        )
    return language.say(
        "It could be seen: from that seat the bot gives {advised} {advised_chance}%, and {move} {chance}%.",
        advised=language.cards(mistake.advised),
        advised_chance=percent(mistake.advised_chance, mistake.advised_chance == 1),
        **fields,
    )


def _runs(indexes: tuple[int, ...], language: Language) -> str:
    """The numbers of those moves, as in "1-4, 7"."""
    numbers = [index + 1 for index in indexes]
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return language.items(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
