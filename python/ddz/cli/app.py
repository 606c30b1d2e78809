"""Puts the commands together."""

import sys
from typing import Any

import click

from ddz import DdzError
from ddz.cli import BAD_INPUT, FAILED, INTERRUPTED
from ddz.cli.commands import (
    advise,
    arena,
    botzone,
    classify,
    generate,
    grade,
    moves,
    play,
    practice,
    review,
    rules,
    solve,
)
from ddz.cli.help import TranslatedContext, click_translated, paragraphs
from ddz.cli.messages import as_error, begin, say, spoken
from ddz.cli.options import lang_option
from ddz.cli.serve import serve
from ddz.cli.streams import OutputError


class _Commands(click.Group):
    context_class = TranslatedContext

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for command in self.commands.values():
            command.context_class = TranslatedContext
            command.short_help = paragraphs(command)[0]  # whole, so that it is found in a catalogue
            if not any("--lang" in parameter.opts for parameter in command.params):
                lang_option(command)

    def invoke(self, ctx: click.Context) -> Any:
        """Bad input is explained here, while the context still says which command's flags a message may name."""
        try:
            return super().invoke(ctx)
        except DdzError as error:
            print(as_error(error), file=sys.stderr)
            sys.exit(BAD_INPUT)


@click.group(
    cls=_Commands,
    commands=[solve, grade, generate, classify, moves, rules, play, advise, review, practice, serve, arena, botzone],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@lang_option
@click.version_option(package_name="ddz", message="ddz %(version)s")
def app() -> None:
    """Dou Dizhu: legal moves, an exact endgame solver, and bots to play against.

    The cards are 3 4 5 6 7 8 9 T J Q K A 2, then B and R for the black and the red joker.
    10, Chinese and Russian are read too.

    If no rules are named, a move that only one of house and standard allows settles them. Until then, where the two
    give different answers, you get both, or are asked.

    \b
    Examples:
      ddz solve RAQQJJT999844 B22AAT886633
      ddz play

    Exit status: 0 answered (a loss too), 1 the run failed, 2 bad input, 3 a limit was reached, 130 interrupted.
    """


def run() -> None:
    """Each way to fail ends in one line and its status."""
    begin(sys.argv[1:])
    if sys.stdout is None:
        sys.exit(as_error(say("standard output is closed")))
    try:
        _run_command()
    except OutputError as error:
        why = spoken().term("system", str(error))
        # A reader that has had enough, as `head` has, is told nothing.
        sys.exit(FAILED if error.is_unread else as_error(say("can't write the output: {why}", why=why)))
    except OSError as error:
        sys.exit(as_error(spoken().term("system", error.strerror or str(error))))
    except MemoryError:
        sys.exit(as_error(say("out of memory")))
    except RuntimeError as error:
        if "can't start new thread" not in str(error):  # Python has no class for it
            raise
        sys.exit(as_error(say("the system won't start another thread; try fewer threads or jobs")))


def _run_command() -> None:
    with click_translated():
        try:
            app(prog_name="ddz", standalone_mode=False)
        except click.ClickException as error:
            error.show()
            sys.exit(BAD_INPUT)
        except click.Abort:
            sys.exit(INTERRUPTED)
        finally:
            sys.stdout.flush()
