"""`ddz rules`."""

import json

import click

import ddz
from ddz._formats.rule_names import KICKER_SWITCHES
from ddz._i18n import N_
from ddz._i18n.terms import SWITCHES
from ddz.cli.options import chosen_rules, json_option
from ddz.cli.speech import say, spoken
from ddz.cli.terminal.layout import folded, padded, width
from ddz.cli.terminal.listing import BANNABLE

_ROWS = {switch: SWITCHES[switch] for switch in KICKER_SWITCHES} | {"plays": N_("plays, without the pass")}


@click.command()
@click.argument("name", required=False)
@json_option
def rules(name: str | None, as_json: bool) -> None:
    """Show how the rule sets differ, or show one.

    \b
    Examples:
      ddz rules
      ddz rules standard --json
    """
    names = ddz.PRESETS if name is None else [name.lower()]
    columns = {each: _switches(ddz.Rules.named(each)) for each in names}
    if as_json:
        print(json.dumps(columns))
        return
    default, language = chosen_rules(), spoken()
    margin = max(width(say(title)) for title in _ROWS.values())
    rows = [["", *columns]]
    rows += [[say(title), *(_cell(column[key]) for column in columns.values())] for key, title in _ROWS.items()]
    size = max(9, *(width(cell) + 1 for _, *cells in rows for cell in cells))
    for title, *cells in rows:
        print(padded(title, margin) + "".join(" " * (size - width(cell)) + cell for cell in cells))
    print()
    print(say("The default is {rules}. Choose another with --rules NAME, or set DDZ_RULES.", rules=default))
    print(say("Kinds that --ban takes:"))
    for line in folded(map(language.kind, BANNABLE), language.between_plays, 72):
        print(f"  {line}")


def _switches(rule_set: ddz.Rules) -> dict[str, object]:
    plays = len(ddz.all_plays(rule_set)) - 1
    return {key: plays if key == "plays" else getattr(rule_set, key) for key in _ROWS}


def _cell(value: object) -> str:
    return spoken().number(value) if type(value) is int else spoken().setting(value)
