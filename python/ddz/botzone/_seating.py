"""What the names `botzone:COMMAND`, `botzone1:COMMAND` and `botzone2:COMMAND` stand for."""

from dataclasses import dataclass
from math import isinf

from ddz.botzone._program import TIME_LIMIT, Program, check_rules
from ddz_core.plays.rules import Rules


@dataclass(frozen=True)
class Launcher:
    game: int | None

    def check(self, command: str, rules: Rules) -> None:
        Program(command)
        check_rules(rules)

    def start(self, command: str, time_limit: float) -> Program:
        return Program(command, game=self.game, time_limit=TIME_LIMIT if isinf(time_limit) else time_limit)


EITHER, FIRST, SECOND = Launcher(None), Launcher(1), Launcher(2)
