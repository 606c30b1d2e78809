import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ddz
from support import DATA
from support.games import HANDS, after, moments

# Stored data: add a file for a new version, never change one.
FROZEN = [line for version in (1, 2) for line in (DATA / f"records-{version}.jsonl").read_text().splitlines()]
FROZEN_VIEWS = (DATA / "views-1.jsonl").read_text().splitlines()
GOOD = after("pass, pass, pass, bid 1, pass, bid 2, 3, pass", seed=7).to_json()

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("3459TBR+ pasbid1", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


def changed(**fields):
    return json.dumps(json.loads(GOOD) | fields)


@pytest.mark.parametrize("record", FROZEN, ids=range(len(FROZEN)))
def test_frozen_records_replay_and_are_written_the_same(record):
    assert ddz.Game.from_json(record).to_json() == record


@pytest.mark.parametrize("record", FROZEN_VIEWS, ids=range(len(FROZEN_VIEWS)))
def test_frozen_views_load_and_are_written_the_same(record):
    assert ddz.View.from_json(record).to_json() == record


@pytest.mark.parametrize(
    ("kind", "record"), [(ddz.Game, FROZEN[-1]), (ddz.View, FROZEN_VIEWS[-1])], ids=["game", "view"]
)
@pytest.mark.parametrize(
    "change",
    [{"bid": 1}, {"landlord": None}, {"doubles": ["pass"]}, {"doubles": None}, {"version": 3}, {"format": "other"}],
    ids=str,
)
def test_fields_of_the_apps_rules_must_agree(kind, record, change):
    with pytest.raises(ddz.RecordError):
        kind.from_json(json.dumps(json.loads(record) | change))


@pytest.mark.parametrize(
    "start",
    [
        {"rules": ddz.Rules.named("pagat").without("pair").replace(bidding="auction", springs=False)},
        {"landlord": 1},
        {"hands": HANDS, "first_bidder": 2, "rules": "loose"},
        {"hands": [HANDS[0] + "2BR", *HANDS[1:]], "landlord": 0, "rules": "loose"},
    ],
)
def test_every_moment_of_a_game_is_kept(start):
    for seed in range(4):
        for game in moments(seed, **start):
            loaded = ddz.Game.from_json(game.to_json())
            assert (loaded, loaded.moves, loaded.rules) == (game, game.moves, game.rules)


def test_each_reading_is_kept():
    for reading in ddz.readings("333444555666", rules="loose"):
        game = ddz.Game(hands=HANDS, landlord=0, rules="loose")
        game.step(reading)
        assert ddz.Game.from_json(game.to_json()).moves == (reading,)


@pytest.mark.parametrize(
    "record",
    [
        "\ufeff" + GOOD,
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        json.dumps(json.loads(GOOD), indent=4, sort_keys=True).replace("\n", "\r\n"),
        changed(players=["甲", "乙", "丙"]),
        changed(moves=["3", "不要"]),
        changed(version=1.0, seed=7.0),
    ],
    ids=["mark", "UTF-8 mark", "UTF-16", "indented", "more fields", "other notation", "whole floats"],
)
def test_a_record_saved_in_another_way_is_read(record):
    assert ddz.Game.from_json(record).to_json() == GOOD


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (changed(moves=["3", "pass", "3", "99999"]), r"moves\[2\]: 3 doesn't beat 3"),
        (changed(moves=["3", "?"]), r"moves\[1\]: "),
        (changed(moves=["3", None]), r"moves\[1\]: a move must be text"),
        (changed(moves="3"), "moves must be a list"),
        (changed(bids=["bid 2", "bid 1"]), r"bids\[1\]: seat 1 can't bid 1"),
        (changed(bids=["bid one"]), r"bids\[0\]: can't read 'bid one' as a bid"),
        (changed(seed=7.5), "seed must be an integer"),
        (changed(bids=["bid 3", "3"]), r"bids\[1\]: the bidding is over"),
        (changed(bids=["pass"] * 3), r"bids\[2\]: all three pass"),
        (changed(bids=["bid 1"], landlord=None, moves=["pass"]), r"moves\[0\]: the bidding is not over"),
        (changed(landlord=0), "landlord is '0', but the bids give 2"),
        (changed(scores=[2, -1, -1]), "but the moves give null"),
        (changed(seed=8), "not those that its seed deals"),
        (changed(seed=None), "only a game from a seed"),
        (changed(version=4), "version 4, and this release of ddz reads up to 3"),
        (changed(format="chess"), '"format": "ddz-game"'),
        (changed(rules="house"), "rules must be an object"),
        (GOOD.replace('"springs"', '"spring"'), "rules lacks springs"),
        (GOOD.replace('"springs"', '"wild": 1, "springs"'), "no rule 'wild'"),
        (GOOD.replace('"kitty"', '"cat"'), "it lacks kitty"),
        (GOOD.replace('"kitty"', '"seed"'), "'seed' is there 2 times"),
        (GOOD[:-20], "not JSON"),
        (b"\xff" + GOOD.encode(), "byte 0 is not utf-8"),
        ("[]", "a JSON object"),
        ("9" * 5000, "not JSON"),
        ("[" * 60_000, "nested more than 16 deep"),
        ('"\\' * 30_000, "not JSON"),
        (GOOD + " " * 70_000, "longer than 65,536"),
    ],
    ids=lambda value: "" if len(value) > 60 else value,
)
def test_a_damaged_record_names_its_first_fault(record, cause):
    with pytest.raises(ddz.RecordError, match=cause):
        ddz.Game.from_json(record)


@given(st.sampled_from(sorted(json.loads(GOOD))), JSON)
def test_any_field_is_read_or_refused(field, value):
    try:
        game = ddz.Game.from_json(changed(**{field: value}))
    except ddz.RecordError:
        return
    assert ddz.Game.from_json(game.to_json()) == game


@given(st.sampled_from(FROZEN_VIEWS + FROZEN[-3:]), st.data(), JSON)
def test_any_value_in_a_field_of_the_newer_formats_is_read_or_refused(record, data, value):
    fields = json.loads(record)
    kind = ddz.View if "seat" in fields else ddz.Game
    with suppress(ddz.RecordError):
        loaded = kind.from_json(json.dumps(fields | {data.draw(st.sampled_from(list(fields))): value}))
        assert kind.from_json(loaded.to_json()) == loaded
