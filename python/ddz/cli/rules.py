"""`ddz rules`."""

import json

import click

import ddz
from ddz.cli.options import chosen_rules, json_option

_ROWS = {
    "plane_kickers": "kickers on a plane",
    "max_equal_kickers": "most single kickers of one rank",
    "adjacent_kickers": "3+ kickers next to the plane",
    "joker_kickers": "both jokers as kickers",
    "quad_as_pairs": "four of a rank as two pairs",
    "plays": "plays, without the pass",
}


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
    default = chosen_rules()
    margin = max(len(title) for title in _ROWS.values())
    print(" " * margin + "".join(f"{each:>9}" for each in columns))
    for key, title in _ROWS.items():
        print(title.ljust(margin) + "".join(f"{_cell(column[key]):>9}" for column in columns.values()))
    print(f"\nThe default is {default}. Choose another with --rules NAME, or set DDZ_RULES.")
    print("Kinds that --ban takes:")
    bannable = [kind for kind in ddz.Kind if kind not in (ddz.Kind.SINGLE, ddz.Kind.PASS)]
    print(f"  {' '.join(bannable[:7])}\n  {' '.join(bannable[7:])}")


def _switches(rule_set: ddz.Rules) -> dict[str, object]:
    plays = len(ddz.all_plays(rule_set)) - 1
    return {key: plays if key == "plays" else getattr(rule_set, key) for key in _ROWS}


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else str(value)
