"""Stored pickles open in a process that has imported nothing."""

import pickle

import pytest

import ddz
from support import DATA, fresh_python
from support.reasons import all_reasons

LOAD = "import pickle, sys; loaded = pickle.load(sys.stdin.buffer)"
FRONT_ENDS = ("ddz.cli", "ddz.web", "ddz._service")


@pytest.mark.parametrize("path", sorted(DATA.glob("*.pickle")), ids=lambda path: path.stem)
def test_a_frozen_pickle_opens_and_can_be_stored_again(path):
    code = f"{LOAD}; print(type(pickle.loads(pickle.dumps(loaded))) is type(loaded))"
    assert fresh_python(code, path.read_bytes()).strip() == "True"


def test_every_reason_of_the_library_is_found_by_its_value():
    reasons = [reason for reason in all_reasons() if not type(reason).__module__.startswith(FRONT_ENDS)]
    assert fresh_python(f"{LOAD}; print(*loaded)", pickle.dumps(reasons)).split() == reasons


def test_an_error_of_the_core_opens_without_numpy():
    with pytest.raises(ddz.RecordError) as caught:
        ddz.Game.from_json("{}")
    code = f"{LOAD}; print(loaded.reason, 'numpy' in sys.modules)"
    assert fresh_python(code, pickle.dumps(caught.value)).split() == ["record_other_format", "False"]


@pytest.mark.parametrize("name", ["Rules", "View", "Solution", "Bot"])
def test_an_old_format_that_lacks_fields_is_refused(name):
    with pytest.raises(ddz.ArgumentError, match=f"damaged pickle of a {name}"):
        ddz._restore(1, name)


def test_an_unknown_version_is_refused_by_its_number():
    with pytest.raises(ddz.ArgumentError, match="format 4"):
        ddz._restore(4, "Rules", {})
