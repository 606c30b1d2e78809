"""The commands: their arguments, options and help. The code that does a command's work loads when it runs."""

import sys
from dataclasses import replace
from typing import Any

import click

from ddz._policy.budget import MOST_DEFENCES
from ddz._policy.solving import Setup, SolveOptions
from ddz.cli.messages import check_lookalikes, follow, say
from ddz.cli.options import (
    SEEDS,
    RuleFlags,
    auto_unless_given,
    by_seat,
    check_hands_and_flags,
    csv_option,
    encoding_option,
    html_option,
    jobs_option,
    json_option,
    lang_option,
    last_option,
    position_options,
    reader_of,
    review_limit_option,
    rule_options,
    scheduler_option,
    shown_option,
    threads_option,
    time_limit_option,
    title_option,
)

SHOWN_MOVES = 5

_SOLVE_CLASHES = {
    "--interactive": ("--file", "--tree", "--all", "--json", "--why"),
    "--file": ("--tree", "--why"),
}


@click.command()
@position_options
@rule_options()
@time_limit_option
@threads_option
@click.option("--all", "every_move", is_flag=True, help="Solve every legal move.")
@json_option
@lang_option
@click.option("--shortest", is_flag=True, help="Find the quickest win, or the longest defence, and a whole game.")
@click.option("--best-score", is_flag=True, help="Win by the most, or lose by the least: count the bombs too.")
@click.option(
    "--tree",
    "depth",
    type=click.IntRange(min=1),
    metavar="DEPTH",
    help=f"Answer every defence, this many levels deep, up to {MOST_DEFENCES:,} defences.",
)
@click.option("--why", metavar="MOVE", help="Explain a move: its refutation if it loses, and the plan if it wins.")
@click.option("--interactive", "-i", is_flag=True, help="Play along, move by move. Without hands, it asks for them.")
@click.option("--file", "path", metavar="FILE", help="Solve each row of a file; - is standard input.")
@csv_option
@encoding_option
@jobs_option
@scheduler_option
def solve(
    hands: tuple[str, ...],
    landlord: int | None,
    turn: int | None,
    last: str | None,
    last_by: int | None,
    rule_flags: RuleFlags,
    time_limit: float | None,
    threads: int,
    every_move: bool,
    as_json: bool,
    shortest: bool,
    best_score: bool,
    depth: int | None,
    why: str | None,
    interactive: bool,
    path: str | None,
    as_csv: bool,
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Solve an endgame with open hands, exactly.

    Says whether the side to move wins against any defence, and with which move. The hands are in
    playing order, and their seats count from 0. Quote a hand that has spaces.

    A FILE has the hands of a puzzle on each line, or is JSON Lines, CSV or TSV with the columns hands
    (or hand0, hand1, hand2), landlord, turn, last, last_by, rules, ban and name. A flag stands in for
    an empty or missing cell.

    \b
    Examples:
      ddz solve RAQQJJT999844 B22AAT886633
      ddz solve RAQQJJT999844 B22AAT886633 --tree 1
      ddz solve RAQQJJT999844 B22AAT886633 --why QQ
      ddz solve RAQQJJT999844 B22AAT886633 --interactive
      ddz solve 3KK2 4AA --last 5 --all
      ddz solve 3KK2 4AA 55B --landlord 0 --rules standard
      ddz solve --file levels.csv --csv
    """
    follow(*hands, last, why)
    check_hands_and_flags(hands, _SOLVE_CLASHES, {})
    if not hands and path is None and not interactive:
        raise click.UsageError(say("Give two or three hands, or --file, or --interactive."))
    choice = rule_flags.choice()
    setup = Setup(choice.rules, landlord, turn, last, last_by)
    options = SolveOptions(
        time_limit=time_limit, threads=threads, every_move=every_move, shortest=shortest, best_score=best_score
    )
    options.check()
    check_lookalikes(*hands, last, why)
    if path is not None:
        from ddz.cli.files import RowSolver, solve_file

        solver = RowSolver(setup, choice, options, "json" if as_json else "csv" if as_csv else "text")
        sys.exit(solve_file(path, encoding, solver, jobs, scheduler))
    elif interactive:
        from ddz.cli.play_along import play_along

        play_along(
            choice.first(reader_of(hands, setup)) if hands else None, setup, choice, options, ask_rules=not rule_flags
        )
    elif depth is None and why is None:
        from ddz.cli.solve import solve_one

        sys.exit(solve_one(reader_of(hands, setup), choice, replace(options, prefers_quick=not as_json), as_json))
    else:
        from ddz.cli.explanations import explain_one

        options = replace(options, prefers_quick=not as_json or depth is not None)
        sys.exit(explain_one(reader_of(hands, setup), choice, options, as_json, depth, why))


@click.command()
@position_options
@rule_options()
@time_limit_option
@json_option
@click.option("--file", "path", metavar="FILE", help="Grade each row of a file; - is standard input.")
@csv_option
@html_option
@title_option
@encoding_option
@jobs_option
@scheduler_option
def grade(
    hands: tuple[str, ...],
    rule_flags: RuleFlags,
    time_limit: float | None,
    as_json: bool,
    path: str | None,
    as_csv: bool,
    as_html: bool,
    title: str | None,
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
    **seats: Any,
) -> None:
    """Say how hard a puzzle is for a person, from 1 to 5.

    It counts the turns on the main line at which the obvious move loses, or just one move wins.
    A lost position has no level. Hands and files are as for ddz solve.

    \b
    Examples:
      ddz grade RAQQJJT999844 B22AAT886633
      ddz grade --file levels.csv --csv
    """
    follow(*hands, seats["last"])
    check_hands_and_flags(hands, {"--html": ("--json", "--csv")}, {"--html": ("--title",)})
    if not hands and path is None:
        raise click.UsageError(say("Give two or three hands, or --file."))
    choice = rule_flags.choice()
    setup, options = Setup(choice.rules, **seats), SolveOptions(time_limit=time_limit)
    options.check()
    check_lookalikes(*hands, seats["last"])
    if as_html:
        from ddz.cli.sheet import print_graded, puzzles_of_file, puzzles_of_hands

        puzzles = (
            puzzles_of_hands(reader_of(hands, setup), choice)
            if path is None
            else puzzles_of_file(path, encoding, setup, choice)
        )
        sys.exit(print_graded(puzzles, title, time_limit, 1 if hands else jobs, scheduler))
    if path is not None:
        from ddz.cli.files import RowGrader, solve_file

        grader = RowGrader(setup, choice, options, "json" if as_json else "csv" if as_csv else "text")
        sys.exit(solve_file(path, encoding, grader, jobs, scheduler))
    from ddz.cli.grade import grade_one

    sys.exit(grade_one(reader_of(hands, setup), choice, time_limit, as_json))


@click.command()
@click.option("--count", "-n", default=10, metavar="N", help="How many puzzles. Default: 10.")
@click.option("--cards", default=10, metavar="N", help="The cards in the longest hand, from 2 to 20. Default: 10.")
@click.option("--players", default=2, metavar="N", help="Two hands or three. Default: 2.")
@click.option("--level", type=int, metavar="N", help="From 1, the easiest, to 5. Default: a mixture.")
@click.option(
    "--theme", metavar="NAME", help="What the first move does: break_bomb, break_straight, pass, feed_partner."
)
@click.option(
    "--idea", metavar="NAME", help="An idea that the first move must have, such as control, break_up or guard."
)
@rule_options()
@click.option("--any-rules", is_flag=True, help="Only puzzles whose answer is the same under every rule set.")
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="Another seed gives other puzzles. Default: 0.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Stop after this long, with the puzzles so far.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each puzzle, with its whole grade.")
@html_option
@title_option
@jobs_option
@scheduler_option
def generate(**options: Any) -> None:
    """Make new puzzles, each won by just one first move.

    Seat 0 is to move. From level 2 the obvious move loses. The output is CSV that ddz solve --file
    reads, with each puzzle's level and answer. A seed gives the same puzzles with any number of jobs.

    \b
    Examples:
      ddz generate --count 20 --cards 10 --level 3 > levels.csv
      ddz generate --players 3 --theme feed_partner --rules standard --seed 7
      ddz generate --idea guard --level 2
      ddz generate --count 16 --any-rules --html > sheet.html
    """
    from ddz.cli.generate import run_generate

    run_generate(**options)


@click.command()
@click.argument("cards", metavar="CARDS...", nargs=-1, required=True)
@last_option
@rule_options()
@json_option
@lang_option
def classify(**options: Any) -> None:
    """Say what play some cards are, or why they are none.

    \b
    Examples:
      ddz classify 7 7 7 4
      ddz classify 333444555789 --rules standard
      ddz classify QQ --last JJ
    """
    from ddz.cli.plays import run_classify

    run_classify(**options)


@click.command()
@click.argument("cards", metavar="HAND...", nargs=-1, required=True)
@last_option
@rule_options()
@json_option
@lang_option
def moves(**options: Any) -> None:
    """List a hand's leads, or its replies to a play.

    When piped, it prints a move a line.

    \b
    Examples:
      ddz moves 33345567BR
      ddz moves 33345567BR --last 44
    """
    from ddz.cli.plays import run_moves

    run_moves(**options)


@click.command()
@click.argument("name", required=False)
@json_option
def rules(**options: Any) -> None:
    """Show how the rule sets differ, or show one.

    \b
    Examples:
      ddz rules
      ddz rules standard --json
    """
    from ddz.cli.plays import run_rules

    run_rules(**options)


@click.command()
@click.argument("path", metavar="[FILE]", required=False)
@click.option(
    "--bot",
    metavar="BOT",
    help="Who plays the other two seats: level1 (a beginner) to level5, or any bot of ddz arena. Default: level5.",
)
@click.option("--seed", type=SEEDS, metavar="N", help="Fixes the cards, and who bids first. Default: drawn.")
@click.option(
    "--landlord",
    type=int,
    metavar="SEAT",
    help="Skip the bidding: the landlord is you (0), or the next (1) or last (2) to play.",
)
@click.option("--bid", type=int, metavar="N", help="What a game with --landlord is played for. Default: 1.")
@shown_option
@rule_options(whole_games=True)
@click.option("--save", metavar="FILE", help="Keep the game in this new file, and not in your folder of games.")
@review_limit_option
@lang_option
def play(**options: Any) -> None:
    """Play a game against two bots.

    It is saved at each of your turns, on quit and on Ctrl-C. With a FILE it resumes that game, and without one
    it offers to resume your last. During the game, help lists the cards and the commands.

    \b
    Examples:
      ddz play
      ddz play --bot level2 --rules standard --lang zh
      ddz play --seed 7 --save seven.json
      ddz play seven.json
    """
    from ddz.cli.play import run_play

    run_play(**options)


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
@shown_option
@click.option(
    "--known",
    metavar="SEAT:CARDS",
    multiple=True,
    callback=by_seat,
    help="Cards that another seat holds: all of a shown hand, or what is left of the kitty. Repeat it for both seats.",
)
@click.option("--unseen", metavar="CARDS", help="In place of the moves: the card counter, without your own cards.")
@click.option("--sizes", "--hand-sizes", metavar="N,N,N", help="With --unseen: how many cards each seat holds, from 0.")
@click.option("--last", metavar="PLAY", help="With --unseen: the play to beat.")
@click.option("--last-by", metavar="SEAT", help="The seat that played --last.")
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
    type=float,
    callback=auto_unless_given,
    metavar="SECONDS",
    help="The longest that it looks for a sure win. Default: a fixed amount of work.",
)
@click.option("--interactive", "-i", is_flag=True, help="Go on turn by turn. Without a hand, it asks for it.")
@json_option
@lang_option
def advise(**options: Any) -> None:
    """Advise one seat of a real game.

    Shows the best moves or bids with their chances, the cards still out, and what the others probably hold.
    It says so when a move is proved to win however the unseen cards lie.

    HAND is your cards, as they were dealt or as they are now. To join a game in the middle, give what the table
    shows at your turn, with --unseen and --sizes, in place of the moves.

    \b
    Examples:
      ddz advise 3446789TJQQKA222R
      ddz advise 3446789TJQQKA222R --seat 2 --bids "1, pass"
      ddz advise 3446789TJQQKA222R --seat 2 --landlord 0 --kitty 55K --moves "33, 55"
      ddz advise 3446789TJQQKA222R --seat next --moves 33
      ddz advise 4666TTKKK2 --seat 1 --landlord 0 --unseen 3345899JJQQAA22BR --sizes 9,10,8 --last 555+3 --last-by 0
      ddz advise --interactive --rules standard --bidding-rule rob
    """
    from ddz.cli.advise import run_advise

    run_advise(**options)


@click.command()
@click.argument("path", metavar="[FILE]", required=False)
@click.option("--game", "only", type=click.IntRange(min=1), metavar="N", help="Only the Nth game of the file, from 1.")
@click.option("--summary", "only_summary", is_flag=True, help="Only the summary for each player, over all the games.")
@click.option(
    "--practice",
    "as_practice",
    is_flag=True,
    help="In place of the review, replay each marked move as a puzzle, and keep it for ddz practice.",
)
@rule_options()
@encoding_option
@review_limit_option
@threads_option
@json_option
@lang_option
def review(**options: Any) -> None:
    """Find the mistakes of a game.

    Each bid and move is judged from what its player could see, and a costly one is marked ?!, ? or ??, with a better
    move and its idea. The solver also says who wins each position with open cards, and which moves gave up a win or
    points there. A file of many games ends with a summary for each player.

    FILE has a game's record, or one a line; - is standard input. Without it, it takes the latest in your
    folder of games.

    FILE may also be a game as you write it down: three labelled hands, the kitty if you know it, and then the
    moves, on lines or between commas. That is read under --rules; a record has its own.

    \b
    Examples:
      ddz review
      ddz review --practice
      ddz review games.jsonl --game 3 --time-limit 10
    """
    from ddz.cli.review import run_review

    run_review(**options)


@click.command()
@click.option("--idea", metavar="NAME", help="Only the exercises with this idea.")
@lang_option
def practice(idea: str | None) -> None:
    """Practise your own mistakes.

    ddz review --practice turns each marked move of a game into an exercise. This command asks those that are due. You
    see what your seat saw, and any move is right that a review would not mark. An exercise that you fail comes back the
    next day, and then after 3 and 7 days.

    \b
    Examples:
      ddz practice
      ddz practice --idea control
    """
    from ddz.cli.practice import run_practice

    run_practice(idea)


@click.command()
@click.argument("bots", metavar="BOT BOT [BOT...]", nargs=-1)
@click.option(
    "--deals",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="How many deals to play. Default: 1,000, up to 100,000 with --sprt, or all of the file.",
)
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="Fixes the deals and the bots' choices. Default: 0.")
@click.option("--bidding", is_flag=True, help="Bid for the landlord, and play each deal in all six seatings.")
@shown_option
@rule_options(whole_games=True)
@click.option("--file", "path", metavar="FILE", help="Take the deals from a file; - is standard input.")
@encoding_option
@click.option("--save", metavar="FILE", help="Write each game's record on a line of this new file.")
@click.option("--resume", is_flag=True, help="Go on from the file of --save, if it exists.")
@click.option(
    "--league", is_flag=True, help="Play each pair, and rate the bots. Four or more bots are a league anyway."
)
@click.option("--plot", metavar="FILE", help="Draw a league's ratings in this .png, .svg or .pdf file.")
@click.option(
    "--sprt",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Stop once it is settled whether the first bot is better by ELO0 or by ELO1.",
)
@click.option("--alpha", type=float, metavar="P", help="The test's chance of a false yes. Default: 0.05.")
@click.option("--beta", type=float, metavar="P", help="The test's chance of a false no. Default: 0.05.")
@click.option(
    "--move-time-limit", type=float, metavar="SECONDS", help="End the match if a bot takes longer for a move."
)
@click.option("--arrays", metavar="FILE", help="Write each deal's results to this .npz file, as NumPy's arrays.")
@lang_option
@json_option
@jobs_option
@scheduler_option
def arena(**options: Any) -> None:
    """Measure bots against each other.

    Two bots play each deal from both sides, and three play it in all six seatings. It reports the share of
    wins, the average score and ADP, by role and with 95% intervals, and the time a move.

    A BOT is random, greedy, search, search:EFFORT, or module:callable for your own: a function from a ddz.View to
    a move, a class with such a method act, or an agent written for DouZero. To say which, put
    function:, factory:, douzero:, douzero_factory: or policy: before it. A policy moves in many games at once.

    Add +score to search, and it plays for points. The bots level1 to level5 are made for people to play against.

    A FILE has three hands on each line, or is JSON Lines, CSV or TSV with the columns hands (or hand0, hand1,
    hand2), landlord and kitty. Saved games do too.

    \b
    Examples:
      ddz arena greedy random
      ddz arena search:1000 greedy --deals 200 --save games.jsonl
      ddz arena mine:act greedy search --bidding
      ddz arena search:1000 greedy --sprt 0 20
      ddz arena random greedy search:100 search:1000 --deals 200
    """
    from ddz.cli.matches import arena

    arena(**options)


@click.command()
@click.argument("bot", default="search", metavar="[BOT]")
@click.option("--keep-running", is_flag=True, help="Ask to stay alive, and answer each later request as it comes.")
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="Fixes the bot's choices. Default: 0.")
def botzone(**options: Any) -> None:
    """Play on Botzone: read a judge's line, and print the answer.

    It plays both of the site's games. BOT is random, greedy, search, search:EFFORT or module:callable, and by default
    search. To seat a Botzone program here, give ddz arena or ddz play the bot "botzone:COMMAND".

    \b
    Examples:
      ddz botzone
      ddz botzone search:100000 --keep-running
      ddz botzone my_bot:act
    """
    from ddz.cli.botzone import run_botzone

    run_botzone(**options)
