"""`ddz botzone`."""

import sys

from ddz import ArgumentError
from ddz._players.errors import BotError
from ddz.botzone._responder import Responder, answers
from ddz.cli.errors import CommandReason
from ddz.cli.messages import as_error


def run_botzone(bot: str, keep_running: bool, seed: int) -> None:
    if sys.stdin is None:
        raise ArgumentError(CommandReason.INPUT_CLOSED())
    with Responder(bot, seed=seed) as responder:
        try:
            for answer in answers(responder, getattr(sys.stdin, "buffer", sys.stdin), keep_running):
                print(answer, flush=True)
        except BotError as fault:
            sys.exit(as_error(fault))
