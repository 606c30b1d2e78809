"""What all values promise: they are immutable, hashable and picklable, and their repr rebuilds them."""

import copy
import pickle
import pickletools

import pytest

import ddz
from support import DATA, fresh_python
from support.games import after

# tests/data/values-1.pickle holds these. It is stored data: add a file for a new format, never change one.
VALUES = [
    ddz.Hand(),
    ddz.Hand("3334TJBR"),
    ddz.PASS,
    ddz.classify("BR"),
    ddz.classify("333444555+666", rules="loose"),
    ddz.Rank.SEVEN,
    ddz.Kind.PLANE_PAIRS,
    ddz.Rules(),
    ddz.Rules.named("loose").without("bomb", "pair").replace(bidding="auction", springs=False),
    ddz.Position("3KK2", "4AA"),
    ddz.Position("3KK2", "4AA", "55B", landlord=1, turn=2, last="666+7", last_by=0, rules="standard"),
    ddz.Position("3", "44", "5", landlord=2, turn=1, last="33", last_by=0).after("44"),
]

# And tests/data/games-1.pickle holds these, and then GAME.
GAME = after("pass, bid 2, pass, 3, pass", rules="loose")
GAME_VALUES = [ddz.Bid(2), ddz.Phase.OVER, GAME.view(1), after("bid 1", first_bidder=2).view(0)]

# And tests/data/games-2.pickle these, and then APPS_GAME.
APPS_GAME = after("pass, call, rob, rob, double, pass, double, 3", rules=ddz.Rules(bidding="rob", doubling=True))
APPS_VALUES = [ddz.CALL, ddz.ROB, ddz.DOUBLE, ddz.Phase.DOUBLING, APPS_GAME.rules, APPS_GAME.view(2)]
APPS_VALUES += [after("3", landlord=0, bid=3).view(1)]


@pytest.mark.parametrize("value", VALUES + GAME_VALUES + APPS_VALUES, ids=repr)
def test_copies_are_equal(value):
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in (eval(repr(value)), copy.copy(value), copy.deepcopy(value), *pickled):
        assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))
    assert (VALUES + GAME_VALUES + APPS_VALUES).count(value) == 1


def test_the_repr_of_a_play():
    assert repr(ddz.classify("7774")) == 'ddz.Play("triple_single", length=1, rank=ddz.Rank.SEVEN, cards="7774")'


def test_frozen_pickles_load_in_a_fresh_process():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    assert fresh_python(code, (DATA / "values-1.pickle").read_bytes()).strip() == repr(VALUES)


def test_frozen_pickles_of_games_load():
    assert pickle.loads((DATA / "games-1.pickle").read_bytes()) == [*GAME_VALUES, GAME]
    assert pickle.loads((DATA / "games-2.pickle").read_bytes()) == [*APPS_VALUES, APPS_GAME]


def test_what_version_1_can_hold_is_still_written_in_it():
    assert {value.__reduce__()[1][0] for value in (GAME.rules, GAME.view(1), ddz.Bid(2))} == {1}
    assert "doubling" not in GAME.rules.__reduce__()[1][2]


def test_pickles_name_nothing_but_ddz():
    errors = [ddz.DdzError, *ddz.DdzError.__subclasses__()]  # classes, since Dask changes how exceptions pickle
    operations = pickletools.genops(pickle.dumps([VALUES, GAME_VALUES, GAME, errors], protocol=2))
    assert {argument.split()[0] for code, argument, _ in operations if code.name == "GLOBAL"} <= {"ddz", "__builtin__"}


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [(b"I1\nVPosition", b"I9\nVPosition", "format 9"), (b"V4AA", b"VKKK", "5 cards of rank K")],
)
def test_a_damaged_pickle_is_refused(good, bad, cause):
    with pytest.raises(ddz.DdzError, match=cause):
        pickle.loads(pickle.dumps(ddz.Position("3KK2", "4AA"), protocol=0).replace(good, bad))


@pytest.mark.parametrize(
    ("value", "field", "arguments"),
    [
        (ddz.Hand("3"), "counts", ["4"]),
        (ddz.classify("3"), "kind", ["pair"]),
        (ddz.Rules(), "springs", []),
        (ddz.Position("3", "4"), "turn", ["5", "6"]),
        (ddz.Bid(1), "value", [2]),
        (GAME.view(0), "seat", []),
    ],
)
def test_values_cannot_change(value, field, arguments):
    before = repr(value)
    value.__init__(*arguments)
    with pytest.raises(AttributeError):
        setattr(value, field, 0)
    with pytest.raises(TypeError):
        type("Subclass", (type(value),), {})
    assert repr(value) == before


def test_new_alone_gives_no_broken_value():
    assert ddz.Hand.__new__(ddz.Hand) == ddz.Hand()
    assert ddz.Rules.__new__(ddz.Rules) == ddz.Rules()
    with pytest.raises(TypeError):
        ddz.Play.__new__(ddz.Play)
    with pytest.raises(ddz.PositionError):
        ddz.Position.__new__(ddz.Position)


@pytest.mark.parametrize("wrong", [None, 3, 1.5, b"33", [3, 3], object()], ids=lambda value: type(value).__name__)
@pytest.mark.parametrize(
    "call",
    [
        ddz.Hand,
        ddz.classify,
        ddz.readings,
        ddz.legal_moves,
        ddz.fewest_plays,
        ddz.all_plays,
        ddz.Rules.named,
        ddz.Rules().without,
        ddz.PASS.beats,
        ddz.Position("3", "4").after,
        ddz.Game().step,
        GAME.step,
        GAME.view(0).after,
        lambda wrong: ddz.Bid([wrong]),
        lambda wrong: ddz.Game.from_json([wrong]),
        lambda wrong: ddz.Game(hands=[wrong] * 3),
        lambda wrong: ddz.View(seat=0, hand=wrong),
        lambda wrong: GAME.view([wrong]),
        lambda wrong: GAME.view(0).sample(seed=[wrong]),
        ddz.batch.pass_id,
        ddz.batch.play_counts,
        ddz.batch.play_bodies,
        lambda wrong: wrong in ddz.Hand("3"),
        lambda wrong: ddz.action_id(wrong, "house"),
        lambda wrong: ddz.legal_moves("3", rules=wrong),
        lambda wrong: ddz.legal_moves("3", last=[wrong]),
        lambda wrong: ddz.Position("3", wrong),
        lambda wrong: ddz.Position("3", "4", rules=wrong),
        lambda wrong: ddz.Position("3", "4", turn=str(wrong)),
        lambda wrong: ddz.Play(wrong, length=1, rank=0, cards="3"),
    ],
)
def test_a_wrong_type_is_a_type_error(call, wrong):
    with pytest.raises(TypeError):
        call(wrong)


@pytest.mark.parametrize("call", [ddz.Hand.from_ids, ddz.Hand.from_counts, ddz.Rules.named, ddz.Game.from_json])
def test_other_constructors_can_be_sent_to_a_process(call):
    assert pickle.loads(pickle.dumps(call)) == call
