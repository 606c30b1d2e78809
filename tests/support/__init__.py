"""What several test modules share: the data files, and Hypothesis strategies."""

import csv
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

import ddz
from support import reference

DATA = Path(__file__).parents[1] / "data"


def table(name):
    with open(DATA / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def texts(plays):
    return [str(play) for play in plays]


def described(plays):
    """Plays of ddz or of the reference, in a form that compares."""
    return [(str(play), play.kind, play.length, play.rank) for play in plays]


def fresh_python(code, stdin=b""):
    return subprocess.run([sys.executable, "-c", code], input=stdin, capture_output=True, check=True).stdout.decode()


any_rules = st.builds(
    ddz.Rules,
    plane_kickers=st.sampled_from(["two", "each"]),
    max_equal_kickers=st.integers(1, 4),
    adjacent_kickers=st.booleans(),
    joker_kickers=st.booleans(),
    quad_as_pairs=st.booleans(),
    banned=st.sets(st.sampled_from(reference.KINDS[1:]), max_size=4),
)


@st.composite
def hands(draw, most=20, ranks=7):
    """Cards of a few ranks, most of them in a row, so that chains, planes and bombs are common."""
    low = draw(st.integers(0, 12))
    run = reference.LETTERS[low : low + draw(st.integers(1, ranks - 1))]
    letters = dict.fromkeys([*run, *draw(st.lists(st.sampled_from(reference.LETTERS), max_size=ranks - len(run)))])
    cards = "".join(letter * (1 if letter in "BR" else draw(st.sampled_from([3, 1, 2, 4, 3]))) for letter in letters)
    return reference.in_order(cards[:most])
