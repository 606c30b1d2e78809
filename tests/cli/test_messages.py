from string import Formatter

import click
import pytest

import ddz
from ddz.cli import messages
from ddz.cli.app import app
from ddz.cli.levels import WITHOUT_SEATS
from ddz.cli.terminal.dialogue import JUST_THE_RULE
from support.reasons import all_reasons


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def refusal(call, *arguments, **options):
    with pytest.raises(ddz.DdzError) as caught:
        call(*arguments, **options)
    return caught.value


def test_other_wordings_name_only_values_that_exist():
    reasons = {reason.value: reason for reason in all_reasons()}
    hints = [(reasons[value], hint) for value, (_, hint) in messages.HINTS.items()]
    for reason, template in [*hints, *JUST_THE_RULE.items(), *WITHOUT_SEATS.items()]:
        assert fields(template) <= fields(reason.template), reason


@pytest.mark.parametrize(
    ("command", "flags", "shown"),
    [("solve", True, "--last-by"), ("solve", False, "last_by"), ("play", True, "last_by")],
)
def test_an_argument_is_a_flag_where_the_command_has_it(command, flags, shown):
    error = refusal(ddz.Position, "3", "4", last_by=1)
    with click.Context(app.commands[command]):
        assert messages.explain(error, flags=flags).startswith(f"{shown} is given")


def test_a_users_text_is_never_taken_for_an_argument(cli):
    assert "'turn must '" in cli("solve 3 4 --rules 'turn must '").err


def test_only_the_command_line_names_a_flag(cli):
    assert "--" not in str(refusal(ddz.classify, "333344"))
    assert "It is legal under the standard rules: use --rules standard" in cli("classify 333344 --rules house").err
    assert "use --rules standard." in " ".join(cli("solve 333344 5 -i --rules house", "333344").out.split())
