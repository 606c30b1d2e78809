"""Every public call, with arguments that are good. A new one that needs a sample fails until it has one.

The samples of the top-level names are here, and those of a public package in its module of `samples`.
"""

import dataclasses
import importlib
import inspect
import pickle
import pkgutil
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import ddz
from ddz.compat import douzero
from support import samples
from support.games import HANDS, after
from support.interface import ADAPTERS, MEMBERS, Member, is_plain_class, parameters_of
from support.tables import TABLE

POSITION = ddz.Position("3KK2", "4AA")
GAME = after("bid 3, 3, 4")
VIEW = GAME.view(2)
COUNTS = np.array([ddz.Hand(cards).counts for cards in ("44", "55567")])
DEAL = {
    name: douzero.to_cards(cards)
    for name, cards in zip(
        ["landlord", "landlord_down", "landlord_up", "three_landlord_cards"],
        [HANDS[0] + "2BR", *HANDS[1:], "2BR"],
        strict=True,
    )
}


class FirstMover:
    def act(self, infoset: douzero.InfoSet) -> list[int]:
        return infoset.legal_actions[0]


PLAYERS = dict.fromkeys(list(DEAL)[:3], FirstMover())


def _reset(env: Any, **options: Any) -> Any:
    np.random.seed(0)
    env.reset(**options)
    return env


def _vec_env() -> ddz.VecEnv:
    return _reset(ddz.VecEnv(2, rules="house", bidding=True, features="douzero"))


def _game_env() -> douzero.GameEnv:
    env = douzero.GameEnv(PLAYERS)
    env.card_play_init(DEAL)
    return env


# For each class, what makes the same object each time. It gets the class.
OBJECTS: dict[str, list[Callable[[Any], Any]]] = {
    "ddz.Bid": [lambda kind: kind(1)],
    "ddz.Collector": [lambda kind: kind(_vec_env())],
    "ddz.Features": [lambda _: ddz.encode([VIEW]).features],
    "ddz.Game": [lambda _: GAME.copy()],
    "ddz.Hand": [lambda kind: kind("88K")],
    "ddz.Play": [lambda _: ddz.classify("9")],
    "ddz.Position": [lambda _: ddz.Position("38K", "4AA")],
    "ddz.Progress": [lambda kind: kind(seconds=0.5, nodes=9, moves_done=1, moves_total=3)],
    "ddz.Rules": [lambda kind: kind()],
    "ddz.Solution": [lambda _: ddz.solve(POSITION, shortest=True)],
    "ddz.Solver": [lambda kind: kind()],
    "ddz.Step": [lambda _: ddz.encode([VIEW])],
    "ddz.Trajectories": [lambda _: ddz.Collector(_vec_env()).take()],
    "ddz.VecEnv": [lambda _: _vec_env()],
    "ddz.View": [lambda _: VIEW],
    "ddz.bots.Bot": [
        lambda _, name=name: ddz.bots.make(name, 1, effort=20 if name == "search" else None) for name in ddz.bots.NAMES
    ],
    "ddz.compat.douzero.Agent": [lambda kind: kind(ddz.bots.make("greedy", 1))],
    "ddz.compat.douzero.Env": [lambda kind: _reset(kind("adp"))],
    "ddz.compat.douzero.GameEnv": [lambda _: _game_env()],
    "ddz.compat.douzero.InfoSet": [lambda _: douzero.to_infoset(VIEW)],
    "ddz.compat.gymnasium.Env": [lambda kind: _reset(kind(bidding=True), seed=1)],
    "ddz.compat.pettingzoo.raw_env": [lambda kind: _reset(kind(rules="house"), seed=1)],
    "ddz.compat.rlcard.Env": [lambda kind: _reset(kind({"seed": 1}))],
}

# By a parameter's name. One that isn't here takes its default.
_ARGUMENTS: dict[str, Any] = {
    **dict.fromkeys(["cards", "hand", "move", "other", "play", "value"], "8"),
    **dict.fromkeys(["index", "player_id", "seat", "seed"], 1),
    **dict.fromkeys(["held", "ids"], (20, 21, 40, 53)),
    "actions": np.array([6738, 6737]),
    "agent": "peasant_0",
    "bot": ddz.bots.make("greedy", 1),
    "card_play_data": DEAL,
    "changes": False,
    "config": {"seed": 1, "allow_step_back": True, "fix_seen_cards": True},
    "counts": COUNTS,
    "deals": np.array([[ddz.Hand(hand).counts for hand in HANDS]]),
    "infoset": douzero.to_infoset(VIEW),
    "jobs": 1,
    "kinds": "bomb",
    "name": "house",
    "node_limit": 1000,
    "objective": "wp",
    "opponents": {1: "greedy"},
    "out": np.zeros((2, 6741), bool),
    "players": PLAYERS,
    "position": POSITION,
    "positions": [POSITION],
    "record": GAME.to_json(),
    "rules": "house",
    "size": 2,
    "time_limit": 60.0,
    "view": VIEW,
    "views": [VIEW, GAME.view(0)],
}

# By call, where those don't fit.
_OWN_ARGUMENTS: dict[str, dict[str, Any]] = {
    "ddz.Bid": {"value": 1},
    "ddz.Collector": {"env": _vec_env()},
    "ddz.Collector.step": {"extras": {"value": np.array([0.5, 1.0])}},
    "ddz.Game": {"seed": None, "hands": HANDS, "kitty": "2BR", "landlord": 0},
    "ddz.Hand.__rsub__": {"value": "888KK"},
    "ddz.Hand.from_counts": {"counts": COUNTS[0]},
    "ddz.Play": {"kind": "triple_single", "length": 1, "rank": 4, "cards": "7774"},
    "ddz.Position": {"hands": "55", "landlord": 1, "last": "6", "last_by": 1},
    "ddz.Position.same_side": {"other": 0},
    "ddz.Rules": {"banned": ["bomb", "pair"]},
    "ddz.Step.select": {"rows": np.array([0])},
    "ddz.View": {"seat": 2, "hand": HANDS[2], "landlord": 0, "kitty": "2BR", "bids": ["bid 3"], "moves": ["3", "4"]},
    "ddz.VecEnv.reset": {"games": [GAME, ddz.Game(seed=1)]},
    "ddz.View.from_table": TABLE,
    "ddz.View.sample": {"hands": GAME.hands},
    "ddz.View.sample_hands": {"count": 2},
    "ddz.View.from_json": {"record": VIEW.to_json()},
    "ddz.batch.classify": {"last": np.array([15, 6737])},
    "ddz.batch.estimate": {
        "counts": COUNTS[None],
        **{name: np.array([value]) for name, value in {"landlord": 0, "turn": 0, "last": 0, "last_by": 1}.items()},
    },
    "ddz.batch.legal_moves": {"last": np.array([15, 6737])},
    "ddz.bots.make": {"name": "search", "effort": 20, "objective": "score"},
    "ddz.classify": {"last": "3"},
    "ddz.compat.douzero.Env.step": {"action": _reset(douzero.Env("wp")).infoset.legal_actions[0]},
    "ddz.compat.douzero.from_cards": {"cards": [3, 3, 17]},
    "ddz.compat.gymnasium.Env": {"opponents": "greedy"},
    "ddz.compat.gymnasium.Env.step": {"action": ddz.action_id("pass", "standard")},
    "ddz.compat.pettingzoo.raw_env.step": {"action": int(next(iter(ddz.Game(seed=1, landlord=0).hands[0])))},
    "ddz.compat.rlcard.Env.get_action_feature": {"action": 0},
    "ddz.decode_action": {"action": 6741},
    "ddz.legal_moves": {"last": "3"},
}
if ADAPTERS["ddz.compat.rlcard"]:
    _state, _ = ADAPTERS["ddz.compat.rlcard"].Env({"seed": 1}).reset()
    _OWN_ARGUMENTS["ddz.compat.rlcard.Env.step"] = {"action": next(iter(_state["legal_actions"]))}

# These only hold what they are given, as a dataclass does, and nothing compiled trusts them.
_RECORDS = ["ddz.Features", "ddz.Progress", "ddz.Solution", "ddz.Step", "ddz.Trajectories"]
_RECORDS += ["ddz.compat.douzero.InfoSet"]

for _, _name, _ in pkgutil.iter_modules(samples.__path__, "support.samples."):
    _more = vars(importlib.import_module(_name))
    OBJECTS |= _more.get("OBJECTS", {})
    _OWN_ARGUMENTS |= _more.get("ARGUMENTS", {})
    _RECORDS += _more.get("RECORDS", [])


class Call:
    """A function, a constructor, or a method with a way to make its object."""

    def __init__(self, member: Member, make: Callable[[Any], Any] = lambda _: None) -> None:
        self.name, self._member, self._make = member.name, member, make
        self._parameters = parameters_of(member)
        good = _ARGUMENTS | _OWN_ARGUMENTS.get(self.name, {})
        self.arguments = {each.name: good.get(each.name, each.default) for each in self._parameters}

    def new_object(self) -> Any:
        return self._make(self._member.owner)

    def on(self, target: Any, changes: dict[str, Any]) -> Any:
        """Calls it on an object of `new_object`, with the good arguments but for `changes`."""
        function = self._member.value if target is None else getattr(target, self.name.rpartition(".")[2])
        positional, keywords = [], {}
        for each in self._parameters:
            value = changes.get(each.name, self.arguments[each.name])
            assert value is not each.empty, f"{self.name} needs a sample of {each.name}"
            if each.kind == each.VAR_POSITIONAL:
                positional += [value, self.arguments[each.name]]
            elif each.kind == each.VAR_KEYWORD:
                keywords["springs"] = value
            elif each.kind == each.KEYWORD_ONLY:
                keywords[each.name] = value
            else:
                positional.append(value)
        result = function(*positional, **keywords)
        return list(result) if inspect.isgenerator(result) else result


def _calls(member: Member) -> list[Call]:
    if member.owner:
        return [Call(member, make) for make in OBJECTS[member.name.rpartition(".")[0]]]
    is_checked = is_plain_class(member.value) and not inspect.isabstract(member.value) and member.name not in _RECORDS
    return [Call(member)] if is_checked or inspect.isroutine(member.value) else []


CALLS = [call for member in MEMBERS if callable(member.value) for call in _calls(member)]
VALUES = (ddz.Bid, ddz.Game, ddz.Hand, ddz.Play, ddz.Position, ddz.Rules, ddz.View, ddz.Solution, ddz.Progress)


def checked(result: Any) -> Any:
    """A result in a form that compares. Our values in it must pass their constructors' checks, as pickles do."""
    if isinstance(result, VALUES):
        assert pickle.loads(pickle.dumps(result)) == result
        return result
    if isinstance(result, ddz.VecEnv):
        return checked(result.reset(seed=0))
    if isinstance(result, np.ndarray):
        return result.dtype, result.shape, result.tobytes()
    if dataclasses.is_dataclass(result):
        return [checked(getattr(result, field.name)) for field in dataclasses.fields(result)]
    if isinstance(result, dict | list | tuple | Iterator):
        items = list(result.items() if isinstance(result, dict) else result)
        return len(items), [checked(item) for item in items[:: len(items) // 20 + 1]]
    return result if isinstance(result, str | int | float | None) else type(result)
