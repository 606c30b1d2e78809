"""The one table that brings old pickles up to date. `ddz._pickles` then loads today's formats.

A value is stored in one of three ways:

- As a call of `ddz._restore(version, name, *fields)`. When its fields change, it gets the next version, and an entry
  here turns the old fields into the new.
- As its attributes, under the public name of its class, which derives from `Stored`. A new field needs only a default.
  Any other change needs an entry here, with the version ATTRIBUTES.
- As a call of its public constructor, whose signature is kept for good.

None of them names a private module, so a class may move. An entry is never changed or removed, and each has a frozen
sample in `tests/data`.
"""

from collections.abc import Callable
from typing import Any

ATTRIBUTES = 0
"""For a version. Such an entry gets the new object and the stored attributes, of any age, and gives today's."""

Fields = tuple[Any, ...]


def _view_by_names(*fields: object) -> Fields:
    names = ("seat", "hand", "landlord", "kitty", "first_bidder", "bids", "moves", "rules")
    if len(fields) != len(names):
        raise TypeError(f"it needs {len(names)} fields")
    return (dict(zip(names, fields, strict=True)),)


def _douzero_env_with_engine(env: Any, attributes: dict[str, Any]) -> dict[str, Any]:
    """It used to hold the game itself, which is now in its GameEnv."""
    if "_env" in attributes:
        return attributes
    attributes = dict(attributes)
    env.__init__(attributes["objective"])
    env._env._game, env._env._infoset = attributes.pop("_game"), attributes.pop("_infoset")
    return attributes


# By version and name: from those fields to the next version's.
MIGRATIONS: dict[tuple[int, str], Callable[..., Any]] = {
    (1, "Rules"): lambda switches: (switches,),  # those that it lacks have their defaults
    (2, "Rules"): lambda switches: (switches,),
    (1, "View"): _view_by_names,
    (2, "View"): lambda fields: (fields,),  # no hand is shown or known
    (1, "VecEnv"): lambda *fields: fields,  # no hand is shown
    (1, "Solution"): lambda *fields: (*fields, None),  # no doublings
    (2, "Solution"): lambda *fields: (*fields, None, None),  # no estimate
    (1, "Progress"): lambda *fields: (*fields, None, None),  # no estimate
    (1, "Bot"): lambda name, seed, effort: (name, seed, effort, None),  # the default objective
    (ATTRIBUTES, "ddz.compat.douzero.Env"): _douzero_env_with_engine,
}


def migrated(version: int, name: str, fields: Fields) -> tuple[int, Fields]:
    """The latest version that these fields lead to, and its fields."""
    while version != ATTRIBUTES and (migrate := MIGRATIONS.get((version, name))):
        version, fields = version + 1, migrate(*fields)
    return version, fields


class Stored:
    """A class that pickles as its attributes. Give it its public package as `__module__`."""

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        for cls in type(self).__mro__:  # a user's subclass has its base's attributes
            if migrate := MIGRATIONS.get((ATTRIBUTES, f"{cls.__module__}.{cls.__name__}")):
                attributes = migrate(self, attributes)
        vars(self).update(attributes)
