"""Action ids are stored data: models are trained on them. These values never change."""

import hashlib
from itertools import product

import numpy as np
import pytest

import ddz
from support import table
from support.reference import DECK, LETTERS

EVERY_SWITCH = [
    ddz.Rules(
        plane_kickers=plane, max_equal_kickers=most, adjacent_kickers=near, joker_kickers=both, quad_as_pairs=quad
    )
    for plane, most, near, both, quad in product(["two", "each"], [1, 2, 3, 4], *[[False, True]] * 3)
]


def digest(plays):
    lines = (f"{play}\t{play.kind}\t{play.length}\t{LETTERS[play.rank]}\n" for play in plays)
    return hashlib.sha256("".join(lines).encode()).hexdigest()


@pytest.mark.parametrize("row", table("action_ids.tsv"), ids=lambda row: row["rules"])
def test_the_ids_of_the_presets(row):
    rules = row["rules"]
    *plays, last = ddz.all_plays(rules)
    assert (len(plays), digest(plays), last) == (int(row["plays"]), row["sha256"], ddz.PASS)
    assert [ddz.action_id(str(play), rules) for play in [*plays, last]] == list(range(len(plays) + 1))
    assert ddz.legal_moves(DECK, rules=rules) == plays


def test_the_ids_of_every_switch():
    tables = hashlib.sha256()
    for rules in EVERY_SWITCH:
        tables.update(ddz.batch.play_counts(rules).tobytes() + ddz.batch.play_bodies(rules).tobytes())
    assert tables.hexdigest() == "e7741cce37a82f2d431ea4add056e54cf92195e48d1ce1430bfef371bc23d219"


def test_the_classifier_accepts_just_what_the_generator_makes():
    every_play = {play for rules in EVERY_SWITCH for play in ddz.all_plays(rules)}
    assert len(every_play) == 37_456 + 1
    loosest = [rules for rules in EVERY_SWITCH if rules.replace(plane_kickers="each") == ddz.Rules.named("loose")]
    counts = np.concatenate([ddz.batch.play_counts(rules) for rules in loosest])
    weights = 5 ** np.arange(15)
    for rules in EVERY_SWITCH:
        ids, legal = ddz.batch.classify(counts, rules=rules), ddz.batch.play_counts(rules) @ weights
        found = ids != ddz.batch.NO_PLAY
        assert np.array_equal(found, np.isin(counts @ weights, legal))
        assert np.array_equal(legal[ids[found]], counts[found] @ weights)


def test_a_ban_does_not_renumber():
    rules = ddz.Rules().without("pair", "straight").replace(bidding="auction")
    assert ddz.all_plays(rules) == ddz.all_plays("house")
    assert [ddz.action_id(play, rules) for play in ("33", "333", ddz.PASS)] == [15, 28, 6737]
