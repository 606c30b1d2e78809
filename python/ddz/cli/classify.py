"""`ddz classify`."""

import json

import click

import ddz
from ddz._i18n.language import Language
from ddz.cli.options import RuleFlags, json_option, lang_option, last_option, rule_options
from ddz.cli.speech import follow


@click.command()
@click.argument("cards", metavar="CARDS...", nargs=-1, required=True)
@last_option
@rule_options()
@json_option
@lang_option
def classify(
    cards: tuple[str, ...],
    last: str | None,
    rule_flags: RuleFlags,
    as_json: bool,
) -> None:
    """Say what play some cards are, or why they are none.

    \b
    Examples:
      ddz classify 7 7 7 4
      ddz classify 333444555789 --rules standard
      ddz classify QQ --last JJ
    """
    language = follow(*cards, last)
    rules = rule_flags.rules()
    play = ddz.classify(" ".join(cards), last=last, rules=rules)
    others = [other for other in ddz.readings(play.cards, rules=rules) if other != play]
    if as_json:
        print(json.dumps(_fields(play, rules) | {"other_readings": [_fields(other, rules) for other in others]}))
        return
    print(_line(play, language))
    for other in others:
        print(language.say("or {reading}", reading=_line(other, language)))


def _rank(play: ddz.Play) -> str | None:
    return None if play.rank is None else str(ddz.Hand(play.rank))


def _fields(play: ddz.Play, rules: ddz.Rules) -> dict[str, object]:
    return {
        "play": str(play),
        "kind": play.kind,
        "length": play.length,
        "rank": _rank(play),
        "id": ddz.action_id(play, rules),
    }


def _line(play: ddz.Play, language: Language) -> str:
    if play.rank is None:
        return language.cards(play)
    return language.say(
        "{play}: {kind}, length {length}, rank {rank}",
        play=language.cards(play),
        kind=language.kind(play.kind),
        length=play.length,
        rank=language.cards(ddz.Hand(play.rank)),
    )
