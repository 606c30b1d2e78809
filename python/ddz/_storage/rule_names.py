"""How JSON and the command line name a rule set: a preset, and the switches that differ."""

from functools import cache

from ddz_core.plays.rules import PRESETS, Rules

KICKER_SWITCHES = ("plane_kickers", "max_equal_kickers", "adjacent_kickers", "joker_kickers", "quad_as_pairs")
GAME_SWITCHES = ("bidding", "doubling", "springs", "super_double", "shuffle")


def preset_and_switches(rules: Rules) -> tuple[str, dict[str, object]]:
    """The nearest preset, and the arguments of `Rules.replace`, bans apart, that make these rules of it."""

    def changes(name: str) -> dict[str, object]:
        preset = Rules.named(name)
        ours = {switch: getattr(rules, switch) for switch in (*KICKER_SWITCHES, *GAME_SWITCHES)}
        return {switch: value for switch, value in ours.items() if value != getattr(preset, switch)}

    return min(((name, changes(name)) for name in PRESETS), key=lambda pair: len(pair[1]))


@cache
def rules_fields(rules: Rules) -> dict[str, object]:
    """Kickers that are no preset's make the name "custom", so that nobody takes them for that preset's."""
    name, switches = preset_and_switches(rules)
    if switches.keys() & KICKER_SWITCHES:
        name, switches = "custom", {switch: getattr(rules, switch) for switch in KICKER_SWITCHES} | switches
    return {"rules": name, "ban": rules.banned} | ({"switches": switches} if switches else {})
