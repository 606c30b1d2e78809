"""The options that several commands share."""

import os

import click

import ddz

DEFAULT_RULES = "house"

rules_option = click.option(
    "--rules",
    "rules_name",
    metavar="NAME",
    help=f"The rule set: {', '.join(ddz.PRESETS)}. Default: $DDZ_RULES, or else {DEFAULT_RULES}.",
)
ban_option = click.option(
    "--ban", "bans", metavar="KIND", multiple=True, help="Ban a kind, such as triple_pair. Repeat it, or use commas."
)
last_option = click.option("--last", metavar="PLAY", help="The play to beat.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def chosen_rules(name: str | None = None, bans: tuple[str, ...] = ()) -> ddz.Rules:
    """The rules that `--rules`, `DDZ_RULES` and `--ban` ask for."""
    if name is not None:
        preset = ddz.Rules.named(name.lower())
    else:
        try:
            preset = ddz.Rules.named(os.environ.get("DDZ_RULES", "").lower() or DEFAULT_RULES)
        except ddz.ArgumentError as error:
            raise ddz.ArgumentError(f"DDZ_RULES: {error}") from None
    return preset.without(*" ".join(bans).lower().replace(",", " ").split())
