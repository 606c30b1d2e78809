from ddz import ArgumentError, arena


def _no_deals(_finished):
    """A result with games has times, which differ between two calls that are to agree."""
    raise ArgumentError("enough")


_LEAGUE = arena.league(["greedy", "random"], deals=2, jobs=1)
_TESTED = arena.run(["greedy", "random"], deals=2, sprt=arena.Sprt(), jobs=1)

OBJECTS = {
    "ddz.arena.BotResult": [lambda _: _LEAGUE.bots[0]],
    "ddz.arena.BotSpec": [lambda kind: kind("greedy", name="old")],
    "ddz.arena.DealResults": [lambda _: _LEAGUE.per_deal],
    "ddz.arena.Interval": [lambda kind: kind(0.5, 0.4, 0.6)],
    "ddz.arena.Result": [lambda _: _LEAGUE],
    "ddz.arena.RoleResult": [lambda _: _LEAGUE.bots[0].overall],
    "ddz.arena.Sprt": [lambda kind: kind()],
    "ddz.arena.SprtResult": [lambda _: _TESTED.sprt],
}
# Without deals, a wrong value for `save` leaves no file.
ARGUMENTS = {
    "ddz.arena.BotSpec": {"bot": "greedy", "kind": "function", "name": "old"},
    **{
        f"ddz.arena.{call}": {"bots": ["greedy", "random"], "deals": [], "progress": _no_deals}
        for call in ("run", "league")
    },
}
RECORDS = [
    f"ddz.arena.{name}" for name in ("BotResult", "DealResults", "Interval", "Result", "RoleResult", "SprtResult")
]
