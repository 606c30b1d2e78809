"""`ddz review`: where a game was thrown away."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

import click

import ddz
from ddz._policy.budget import TimeLimit
from ddz._policy.rule_choice import RuleChoice, under
from ddz._policy.solving import SolveOptions
from ddz._shapes.analysis import PlayerSummaryJson, ReviewJson
from ddz._shapes.declaring import copied, fields_of, printed
from ddz._tables.files import name_of
from ddz.analysis import Review, Summary, summarize_players
from ddz.cli import BAD_INPUT, LIMIT_REACHED
from ddz.cli.errors import CommandReason
from ddz.cli.messages import as_error, follow, follow_save, say, spoken
from ddz.cli.options import (
    RuleFlags,
    check_flags,
    games_folder,
)
from ddz.cli.terminal.layout import either_rules, rules_heading
from ddz.cli.terminal.progress import ProgressBar
from ddz.cli.terminal.reviews import show_players, show_review
from ddz.cli.terminal.screen import Screen
from ddz.sessions._game_files import FoundGame, games_in
from ddz.sessions._open_rules import reviews_under
from ddz.sessions._saves import choice_of, lang_of, latest_save
from ddz_core.base.errors import printable


def run_review(
    path: str | None,
    only: int | None,
    rule_flags: RuleFlags,
    encoding: str | None,
    time_limit: TimeLimit,
    threads: int,
    as_json: bool,
    only_summary: bool,
    as_practice: bool,
) -> None:
    check_flags({"--practice": ("--json", "--summary", "--time-limit", "--threads")}, {})
    if as_practice and path == "-":
        raise click.UsageError(say("Standard input is for your moves, so FILE can't be -."))
    reviewer, screen = Reviewer(time_limit, threads), Screen()
    if path is None and (path := latest_save(games_folder())) is None:
        raise click.UsageError(say("ddz play has saved no game yet, so give a FILE."))
    is_bad = is_cut_short = False
    named = rule_flags.choice()
    summaries: list[tuple[str, Summary]] = []
    reviewed = 0
    practice = None
    if as_practice:
        from ddz.cli.practice import Practice  # which loads the puzzles

        practice = Practice()
    for number, found in _chosen(games_in(path, encoding), path, only):
        follow(found.text)
        follow_save(lang_of(found.fields))
        try:
            game, choice = _with_choice(found, named)
        except ddz.DdzError as error:
            place, file = CommandReason.IN_GAME if number else CommandReason.IN_FILE, name_of(path)
            print(as_error(error.within(place, file=file, number=number)), file=sys.stderr)
            is_bad = True
            continue
        names, you = found.names, found.me
        if practice is not None:
            practice.replay(game, choice, you, number)
            if practice.has_quit:
                break
            continue
        if as_json or only_summary:
            game = choice.first(partial(under, game))
            reviews = {game.rules: reviewer.review(game)}
            if not only_summary:
                print(printed({"game": number or 1} | fields_of(ReviewJson.of(reviews[game.rules]))), flush=True)
        else:
            reviews = reviews_under(game, choice, reviewer.review)
            if number:
                screen.write()
                screen.say("Game {number}", number=number, style="bold")
            if not (choice if found.has_rules else named).is_settled:
                screen.say("Rules: {rules}", rules=either_rules(list(choice.attempt(partial(under, game))), spoken()))
            if (seat := found.forfeited) is not None and not game.is_over:
                who = printable(names[seat]) if names else say("seat {seat}", seat=seat)
                screen.say("The log ends where {who} forfeited the game.", who=who)
            _show_each(screen, reviews, you, names)
        is_cut_short |= any(review.is_cut_short for review in reviews.values())
        summaries += _by_name(next(iter(reviews.values())), you, names)
        reviewed += 1
    if practice is not None:
        practice.sum_up()
    if summaries and (only_summary or (reviewed > 1 and not as_json)):
        _show_players(screen, summaries, as_json=as_json, after_games=not only_summary)
    sys.exit(BAD_INPUT if is_bad else LIMIT_REACHED if is_cut_short else 0)


def _by_name(review: Review, you: int | None, names: Sequence[str] | None) -> list[tuple[str, Summary]]:
    """A player without a name goes by their seat."""
    unnamed = [say("you") if seat == you else say("seat {seat}", seat=seat) for seat in range(3)]
    return [((names[seat] if names else "") or unnamed[seat], review.summary(seat)) for seat in range(3)]


def _show_players(screen: Screen, summaries: list[tuple[str, Summary]], *, as_json: bool, after_games: bool) -> None:
    players = summarize_players(summaries)
    if as_json:
        for player in players:
            print(printed(copied(PlayerSummaryJson, player)))
        return
    if after_games:
        screen.write()
        screen.say("Over all the games:", style="bold")
    show_players(screen, players)


def _show_each(screen: Screen, reviews: dict[ddz.Rules, Review], you: int | None, names: Sequence[str] | None) -> None:
    for rules, review in reviews.items():
        if len(reviews) > 1:
            screen.write()
            screen.write(rules_heading(rules, screen.language), "bold")
        show_review(screen, review, you, names)


def _with_choice(found: FoundGame, named: RuleChoice) -> tuple[ddz.Game, RuleChoice]:
    """The game, and the rule sets that it may have been played by."""
    if found.has_rules:
        game = named.first(found.read)
        return game, choice_of(game, found.fields, named)
    games = list(named.attempt(found.read).values())
    return games[0], named.among(game.rules for game in games)


def _chosen(games: Iterator[FoundGame], path: str, only: int | None) -> Iterator[tuple[int | None, FoundGame]]:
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


class Reviewer:
    def __init__(self, time_limit: TimeLimit, threads: int = 1) -> None:
        SolveOptions(threads=threads).check()
        self._time_limit, self._threads = time_limit, threads

    def review(self, game: ddz.Game) -> Review:
        def show(progress: ddz.Progress) -> None:
            bar.show(progress.moves_done + 1, (progress.moves_done + 1) / (progress.moves_total + 1))

        with ProgressBar("positions") as bar:
            return ddz.review(game, time_limit=self._time_limit, threads=self._threads, progress=show)
