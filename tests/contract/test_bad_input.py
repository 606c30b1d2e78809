"""Whatever a public call or a pickle is given, the result is sound, or the error is clear and nothing has changed."""

import inspect
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from support.calls import CALLS, OBJECTS, VALUES, checked
from support.interface import MEMBERS
from support.wrong_values import WRONG, spoiled

WITH_ARGUMENTS = [call for call in CALLS if call.arguments]
PICKLED = [
    *(make(member.value) for member in MEMBERS if member.value in VALUES for make in OBJECTS[member.name]),
    *(ddz.PASS, ddz.Position("3", "4").after("3"), ddz.bots.make("search", 1)),
]
REFUSED = "refused"

# (call, parameter): why it takes any object
TAKES_ANYTHING = {
    ("ddz.compat.gymnasium.Env.reset", "options"): "Gymnasium passes it on, and it is unused",
    ("ddz.compat.pettingzoo.raw_env.reset", "options"): "PettingZoo's own tests pass it rubbish",
}

each_call = pytest.mark.parametrize("call", WITH_ARGUMENTS, ids=lambda call: call.name)
how_many = pytest.mark.parametrize("examples", [8, pytest.param(200, marks=pytest.mark.exhaustive)])


def outcome(function, *arguments):
    try:
        result = function(*arguments)
    except (ddz.DdzError, TypeError) as error:
        assert 0 < len(str(error).encode()) < 400  # noqa: PT017
        assert "\n" not in str(error)  # noqa: PT017
        return REFUSED
    return REFUSED if result is NotImplemented else checked(result)


def built_in(name, value):
    """The same value without NumPy, where that is to make no difference."""
    is_numpy = isinstance(value, np.ndarray | np.generic) and value.size and name != "out"
    return value.tolist() if is_numpy else value


def check(call, each_change):
    """Returns the changes that were accepted."""
    target, accepted = call.new_object(), []
    for changes in each_change:
        if (result := outcome(call.on, target, changes)) is REFUSED:
            continue
        accepted.append(changes)
        plain = {name: built_in(name, value) for name, value in changes.items()}
        if any(plain[name] is not changes[name] for name in changes) and changes.get("seed", 0) is not None:
            assert result == outcome(call.on, call.new_object(), plain), changes
        target = call.new_object()
    assert outcome(call.on, target, {}) == outcome(call.on, call.new_object(), {})
    return accepted


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.name)
def test_the_samples_are_good(call):
    assert outcome(call.on, call.new_object(), {}) is not REFUSED or call.name.endswith("__eq__")


@each_call
def test_each_wrong_value_in_each_place(call):
    for name, good in call.arguments.items():
        for changes in check(call, [{name: wrong} for wrong in WRONG]):
            taken = changes[name]
            assert type(taken) is not object or (call.name, name) in TAKES_ANYTHING, name
            if type(good) is bool:
                assert type(taken) is bool, name
            if type(good) is int:
                assert taken is None or isinstance(built_in(name, taken), int), name
                assert type(taken) is not bool, name


@each_call
@how_many
def test_arguments_that_are_nearly_right(call, examples):
    names = st.sets(st.sampled_from(list(call.arguments)), min_size=1, max_size=2)

    @settings(max_examples=examples)
    @given(names.flatmap(lambda names: st.fixed_dictionaries({n: spoiled(call.arguments[n]) for n in sorted(names)})))
    def run(changes):
        check(call, [changes])

    run()


@pytest.mark.parametrize(
    "kind",
    [member.value for member in MEMBERS if inspect.isclass(member.value) and "ddz_core" in member.value.__module__],
)
def test_a_compiled_method_refuses_another_object_as_self(kind):
    """It would read that object's memory as its own. Cython checks this only with `binding=False`."""
    methods = [value for value in vars(kind).values() if callable(value) and not isinstance(value, staticmethod)]
    assert methods
    for method in methods:
        with pytest.raises(TypeError, match=r"descriptor|__new__"):
            method(1.5)


class Forged:
    """Pickles as `value` does, but with other fields."""

    def __init__(self, value, fields):
        self._reduced = value.__reduce__()[0], tuple(fields)

    def __reduce__(self):
        return self._reduced


def check_pickle(value, fields):
    loaded = outcome(pickle.loads, pickle.dumps(Forged(value, fields)))
    if isinstance(loaded, ddz.Solution | ddz.Progress):
        assert (eval(repr(loaded), {"ddz": ddz, "inf": float("inf")}), hash(loaded)) == (loaded, hash(loaded))
    return loaded


def can_pickle(value):
    return not isinstance(value, memoryview)


@pytest.mark.parametrize("value", PICKLED, ids=lambda value: type(value).__name__)
def test_each_wrong_value_in_each_field_of_a_pickle(value):
    fields = value.__reduce__()[1]
    assert check_pickle(value, fields) == checked(value)
    assert check_pickle(value, fields[:-1]) is check_pickle(value, [*fields, 0]) is REFUSED
    for at in range(len(fields)):
        for wrong in filter(can_pickle, WRONG):
            loaded = check_pickle(value, [*fields[:at], wrong, *fields[at + 1 :]])
            assert loaded is REFUSED or type(wrong) is not object, at


@pytest.mark.parametrize("value", PICKLED, ids=lambda value: type(value).__name__)
@how_many
def test_pickles_that_are_nearly_right(value, examples):
    restore, fields = value.__reduce__()

    @settings(max_examples=examples)
    @given(spoiled(fields).filter(lambda fields: isinstance(fields, list)))
    def run(fields):
        outcome(restore, *fields)

    run()
