"""Errors carry a reason and values, which survive a pickle."""

import copy
import pickle
import pickletools
import re
from collections import Counter
from string import Formatter

import pytest

import ddz
from ddz_core.base.errors import message_of
from support import DATA, fresh_python
from support.games import after
from support.reasons import all_reasons

BIDDINGS = ("once", "auction", "rob")
OVER = "bid 3, 333444555666777+89, pass, pass, BR, pass, pass, 2"


def raised(call, kind=ddz.DdzError):
    with pytest.raises(kind) as caught:
        call()
    return caught.value


# tests/data/errors-2.pickle holds these errors, with a note on the first. It is stored data: never change it.
CASES = [
    (lambda: ddz.Position("3", "4").after("5"), "not_held", {"play": ddz.classify("5"), "hand": ddz.Hand("3")}),
    (lambda: ddz.classify("3", last="4"), "too_weak", {"play": ddz.classify("3"), "last": ddz.classify("4")}),
    (lambda: ddz.classify("333344"), "not_a_play", {"cards": ddz.Hand("333344"), "legal_under": "standard"}),
    (lambda: ddz.Position("3", "4").after("pass"), "leader_passed", {"seat": 0}),
    (lambda: after(OVER).step("3"), "game_over", {}),
    (lambda: after("bid 2, bid 1"), "bid_too_low", {"seat": 1, "bid": 1, "highest": 2}),
    (lambda: ddz.Hand("KKKKK"), "too_many_of_a_rank", {"rank": ddz.Rank.KING, "count": 5, "text": "KKKKK"}),
    (lambda: ddz.Position("B", "B"), "too_many_of_a_rank", {"rank": ddz.Rank.BLACK_JOKER, "count": 2}),
    (lambda: ddz.Hand("3?"), "unreadable_cards", {"text": "3?"}),
    (lambda: ddz.Position("3", "4", turn=2), "out_of_range", {"argument": "turn", "low": 0, "high": 1, "given": 2}),
    (lambda: ddz.Rules(bidding="x"), "not_a_choice", {"argument": "bidding", "choices": BIDDINGS, "given": "x"}),
    (lambda: ddz.View(seat=0, hand="3", landlord=0, moves=["4", "3"]), "too_weak", {"argument": "moves", "index": 1}),
    (lambda: ddz.Game.from_json('{"format": "ddz-game", "version": 99}'), "record_later_version", {"version": 99}),
    (lambda: ddz.batch.estimate([[[0] * 15] * 2], rules="house"), "empty_hand", {"row": 0, "seat": 0}),
    (lambda: ddz.VecEnv(1, rules="house").kitty(), "not_reset", {}),
]
# The values that the frozen errors have in place of today's.
WHEN_FROZEN = {"not_a_choice": {"choices": ("once", "auction")}, "record_later_version": {"version": 2}}
each_case = pytest.mark.parametrize(("call", "reason", "values"), CASES, ids=[reason for _, reason, _ in CASES])


def described(error):
    return type(error), error.args, error.reason, error.values, vars(error)


@each_case
def test_the_reason_and_the_values(call, reason, values):
    error = raised(call)
    assert isinstance(error.reason, ddz.Reason)
    assert error.reason == reason
    assert {name: getattr(error, name) for name in values} == values
    assert "--" not in str(error)


# Kept for good: add to it, and never remove from it.
PROMISED = {
    "unreadable_cards": "text",
    "too_many_of_a_rank": "rank count",
    "not_a_play": "cards",
    "too_weak": "play last",
    "not_held": "seat play hand",
    "leader_passed": "seat",
    "bid_too_low": "seat bid highest",
    "game_over": "",
    "no_move_to_undo": "",
    "empty_hand": "seat",
    "hand_too_large": "seat size",
    "out_of_range": "low high given",
    "not_a_choice": "choices given",
    "record_later_version": "version",
    "arena_save_exists": "path",
    "bot_raised": "bot seat",
    "bot_illegal_move": "bot seat",
    "bot_too_slow": "bot seat seconds",
    "bot_crashed": "bot seat",
    "other": "text",
}


def test_the_manual_lists_the_promised_reasons():
    page = (DATA.parents[1] / "docs/reference/errors.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z_]+)` \|([^|]*)\|", page, re.MULTILINE)
    assert {reason: " ".join(re.findall(r"\w+", values)) for reason, values in rows} == PROMISED


@pytest.mark.parametrize("reason", PROMISED)
def test_a_promised_reason_has_its_values(reason):
    """Those that its template names are always there. Any others must be seen in an error."""
    (member,) = [each for each in all_reasons() if each == reason]
    named = {field for _, field, _, _ in Formatter().parse(member.template)}
    errors = [raised(call).values.keys() for call, each, _ in CASES if each == reason]
    for values in errors or [named]:
        assert set(PROMISED[reason].split()) <= values


def test_the_rule_stands_alone():
    rule = raised(lambda: ddz.classify("3456")).rule
    assert (rule.reason, str(rule)) == ("rule_straight_length", "a straight needs at least 5 ranks in a row")


@each_case
def test_copies_keep_everything(call, reason, values):
    error = raised(call)
    error.add_note("a note")
    error.puzzle = 7
    pickled = [pickle.loads(pickle.dumps(error, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in (copy.copy(error), copy.deepcopy(error), *pickled):
        assert described(twin) == described(error)
        assert twin.__notes__ is not error.__notes__


def test_frozen_errors_load_in_a_fresh_process():
    code = "import pickle, sys; es = pickle.load(sys.stdin.buffer); print(*(e.reason for e in es), es[0].__notes__)"
    expected = " ".join([*(reason for _, reason, _ in CASES), "['a note']"])
    assert fresh_python(code, (DATA / "errors-2.pickle").read_bytes()).strip() == expected


def test_frozen_errors_keep_their_values():
    for error, (_, reason, values) in zip(pickle.loads((DATA / "errors-2.pickle").read_bytes()), CASES, strict=True):
        assert {name: error.values[name] for name in values} == values | WHEN_FROZEN.get(reason, {})


def test_an_error_without_data_has_the_reason_other():
    for error in [ddz.ArgumentError("why"), *pickle.loads((DATA / "errors-1.pickle").read_bytes())]:
        assert (error.reason, error.values) == ("other", {"text": "why"})


def test_a_pickle_names_no_private_module():
    errors = [raised(call) for call, _, _ in CASES]
    reduced = [(error.__reduce__(), error.reason) for error in errors]  # since Dask changes how exceptions pickle
    operations = pickletools.genops(pickle.dumps(reduced, protocol=2))
    assert {argument.split()[0] for code, argument, _ in operations if code.name == "GLOBAL"} == {"ddz"}


@pytest.mark.parametrize(("ours", "later"), [(b"Vnot_held", b"Vnot_yet_known"), (b"Vhand\n", b"Vrenamed\n")])
def test_an_error_of_a_later_release_keeps_its_text(ours, later):
    error = raised(CASES[0][0])
    loaded = pickle.loads(pickle.dumps(error, protocol=0).replace(ours, later))
    assert (type(loaded), loaded.reason, loaded.seat) == (ddz.IllegalPlayError, "other", 0)
    assert str(loaded) == str(loaded.message) == str(error)


def test_a_place_keeps_the_reason_and_the_notes():
    error = raised(CASES[0][0])
    error.add_note("a note")
    placed = error.within(next(reason for reason in all_reasons() if reason == "at_array_row"), row=3)
    assert (placed.reason, placed.row, placed.__notes__, str(placed)) == ("not_held", 3, ["a note"], f"row 3: {error}")


def test_a_wrong_type_has_a_message_too():
    error = raised(lambda: ddz.Game(seed="1"), TypeError)
    assert (type(error), message_of(error).reason, message_of(error).values["argument"]) == (
        TypeError,
        "wrong_type",
        "seed",
    )


def test_no_two_reasons_share_a_value():
    reasons = {type(reason) for reason in all_reasons()}
    values = Counter(member.value for cls in reasons for member in cls.__members__.values())  # with any aliases
    assert [value for value, count in values.items() if count > 1] == []


def test_templates_are_well_formed():
    for reason in all_reasons():
        assert re.fullmatch("[a-z][a-z0-9_]*", reason.value)
        assert reason.template
        for _, field, _, conversion in Formatter().parse(reason.template):
            assert field is None or (field.isidentifier() and conversion is None), reason


@pytest.mark.parametrize("cls", [ddz.Hand, ddz.Play, ddz.Rules, ddz.Bid, ddz.Position, ddz.Game, ddz.View])
def test_a_wrong_call_names_the_class(cls):
    calls = [lambda: cls(foo=1), lambda: cls.__new__(cls, foo=1)]
    if cls is not ddz.Position:
        calls.append(lambda: cls(1, 2))
    for call in calls:
        assert str(raised(call, TypeError)).startswith(f"{cls.__name__}(): ")


def test_a_wrong_change_of_rules_is_named():
    assert re.match(r"Rules\(\).*'foo'", str(raised(lambda: ddz.Rules().replace(foo=1), TypeError)))


def test_frozen_reasons_load():
    reasons = pickle.loads((DATA / "reasons-1.pickle").read_bytes())
    assert [(isinstance(each, ddz.Reason), each) for each in reasons] == [(True, "too_weak"), (True, "not_held")]
