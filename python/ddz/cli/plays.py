"""`ddz classify`, `ddz moves` and `ddz rules`: what the rules allow."""

import json
import shutil
import sys

import ddz
from ddz._i18n import N_
from ddz._i18n.language import Language
from ddz._i18n.terms import SWITCHES
from ddz._policy.rule_choice import one_if_alike
from ddz._storage.rule_names import KICKER_SWITCHES, rules_fields
from ddz.cli.messages import check_lookalikes, follow, say, spoken
from ddz.cli.options import RuleFlags
from ddz.cli.terminal.layout import BANNABLE, by_kind, folded, padded, rules_heading, width


def run_classify(
    cards: tuple[str, ...],
    last: str | None,
    rule_flags: RuleFlags,
    as_json: bool,
) -> None:
    language = follow(*cards, last)
    choice, text = rule_flags.choice(), " ".join(cards)
    plays = choice.attempt(lambda rules: ddz.classify(text, last=last, rules=rules))
    readings = {
        rules: [play, *(other for other in ddz.readings(play.cards, rules=rules) if other != play)]
        for rules, play in plays.items()
    }
    if as_json:
        rules, (play, *others) = next(iter(readings.items()))
        fields = _fields(play, rules) | {"other_readings": [_fields(other, rules) for other in others]}
        print(json.dumps(fields | rules_fields(rules)))
        return
    distinct = one_if_alike(readings)
    for rules, (play, *others) in distinct.items():
        if len(distinct) > 1 or len(plays) < len(choice.candidates):
            print(rules_heading(rules, language))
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


def run_moves(
    cards: tuple[str, ...],
    last: str | None,
    rule_flags: RuleFlags,
    as_json: bool,
) -> None:
    language = follow(*cards, last)
    choice, hand = rule_flags.choice(), ddz.Hand(" ".join(cards))
    check_lookalikes(" ".join(cards), last)
    legal = choice.attempt(lambda rules: ddz.legal_moves(hand, last=last, rules=rules))
    rules, plays = next(iter(legal.items()))
    if as_json:
        print(json.dumps({"hand": str(hand), "moves": [str(play) for play in plays]} | rules_fields(rules)))
        return
    common = set(plays).intersection(*legal.values())
    _list_plays([play for play in plays if play in common], None, language)
    for rules, plays in legal.items():
        if own := [play for play in plays if play not in common]:
            _list_plays(own, language.say("only under {rules}", rules=language.rules(rules)), language)


def _list_plays(plays: list[ddz.Play], remark: str | None, language: Language) -> None:
    """By kind for a terminal, and otherwise a play a line."""
    if not sys.stdout.isatty():
        lines = [language.cards(play) + (f"\t{remark}" if remark else "") for play in plays]
    else:
        lines = ["", language.labelled(remark, "").rstrip()] if remark else []
        lines += by_kind(plays, language, shutil.get_terminal_size().columns)
    for line in lines:
        print(line)


_ROWS = {switch: SWITCHES[switch] for switch in KICKER_SWITCHES} | {"plays": N_("plays, without the pass")}


def run_rules(name: str | None, as_json: bool) -> None:
    names = ddz.PRESETS if name is None else [name.lower()]
    columns = {each: _switches(ddz.Rules.named(each)) for each in names}
    if as_json:
        print(json.dumps(columns))
        return
    choice, language = RuleFlags().choice(), spoken()
    margin = max(width(say(title)) for title in _ROWS.values())
    rows = [["", *columns]]
    rows += [[say(title), *(_cell(column[key]) for column in columns.values())] for key, title in _ROWS.items()]
    size = max(9, *(width(cell) + 1 for _, *cells in rows for cell in cells))
    for title, *cells in rows:
        print(padded(title, margin) + "".join(" " * (size - width(cell)) + cell for cell in cells))
    print()
    print(say("The default is {rules}. Choose another with --rules NAME, or set DDZ_RULES.", rules=choice.rules))
    if not choice.is_settled:
        print(say("Until you choose, you also get the answer under standard where it differs."))
    print(say("Kinds that --ban takes:"))
    for line in folded(map(language.kind, BANNABLE), language.between_plays, 72):
        print(f"  {line}")


def _switches(rule_set: ddz.Rules) -> dict[str, object]:
    plays = len(ddz.all_plays(rule_set)) - 1
    return {key: plays if key == "plays" else getattr(rule_set, key) for key in _ROWS}


def _cell(value: object) -> str:
    return spoken().number(value) if type(value) is int else spoken().setting(value)
