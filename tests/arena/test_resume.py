import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ddz
from ddz import arena
from support import DATA

BOTS = ["greedy", "random"]


@pytest.mark.parametrize(
    ("call", "bots", "options"),
    [(arena.run, BOTS, {}), (arena.run, ["greedy"] * 2, {"bidding": True}), (arena.league, [*BOTS, "random"], {})],
)
def test_a_run_resumes_from_wherever_its_file_was_cut(call, bots, options, tmp_path):
    path, options = tmp_path / "f", options | {"deals": 5, "jobs": 1}
    whole = call(bots, save=path, resume=True, **options)
    content = path.read_bytes()
    ends = [at for at, byte in enumerate(content) if byte == ord("\n")]
    for cut in 0, 5, ends[0] + 1, ends[5] - 9, ends[5], ends[5] + 1, ends[6] + 1, ends[-1], len(content):
        path.write_bytes(content[:cut])
        resumed = call(bots, save=path, resume=True, **options)
        assert (resumed, path.read_bytes()) == (whole, content)
        assert resumed.per_deal.scores.tolist() == whole.per_deal.scores.tolist()


def test_saved_deals_are_not_played_again(tmp_path):
    views = []

    def bot(view):
        views.append(view)
        return view.legal_moves()[0]

    def moves(deals):
        return arena.run([bot, "random"], deals=deals, save=tmp_path / "f", resume=True, jobs=1).bots[0].moves

    assert moves(3) < moves(5) == len(views)
    content = (tmp_path / "f").read_bytes()
    assert moves(4) < len(views)
    assert (tmp_path / "f").read_bytes() == content


def test_a_file_that_an_editor_has_saved_resumes(tmp_path):
    whole = arena.run(BOTS, deals=3, jobs=1)
    arena.run(BOTS, deals=2, save=tmp_path / "f", jobs=1)
    (tmp_path / "f").write_text((tmp_path / "f").read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert arena.run(BOTS, deals=3, save=tmp_path / "f", resume=True, jobs=1) == whole


@settings(max_examples=60)
@given(at=st.integers(0, 3500), size=st.integers(0, 30), junk=st.binary(max_size=8))
def test_a_damaged_file_resumes_or_is_left_as_it_is(tmp_path, at, size, junk):
    content = (DATA / "arena-1.jsonl").read_bytes()
    (tmp_path / "f").write_bytes(content := content[:at] + junk + content[at + size :])
    try:
        assert arena.run(BOTS, deals=3, save=tmp_path / "f", resume=True, jobs=1).games == 6
    except ddz.DdzError:
        assert (tmp_path / "f").read_bytes() == content


def test_a_settled_test_stays_settled(tmp_path):
    options = {"sprt": arena.Sprt(elo1=50), "save": tmp_path / "f", "resume": True, "jobs": 2}
    result = arena.run(BOTS, **options)
    assert arena.run(BOTS, **options) == result
    assert len((tmp_path / "f").read_text().splitlines()) == result.games


def test_a_file_of_version_1_resumes(tmp_path):
    shutil.copy(DATA / "arena-1.jsonl", tmp_path / "f")
    assert arena.run(BOTS, deals=3, save=tmp_path / "f", resume=True, jobs=1).games == 6
    assert (tmp_path / "f").read_bytes().startswith((DATA / "arena-1.jsonl").read_bytes())


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"resume": False}, "arena_save_exists"),
        ({"bots": BOTS[::-1]}, "arena_other_bots"),
        ({"seed": 1}, "arena_other_deal"),
        ({"bidding": True, "bots": BOTS[::-1]}, "arena_other_bots"),
        ({"rules": "standard"}, "arena_other_rules"),
        ({"deals": [ddz.Game(seed=5, landlord=0)]}, "arena_other_deal"),
    ],
)
def test_another_matchs_file_is_left_as_it_is(changes, reason, tmp_path):
    shutil.copy(DATA / "arena-1.jsonl", tmp_path / "f")
    with pytest.raises(ddz.DdzError) as raised:
        arena.run(**{"bots": BOTS, "deals": 3, "save": tmp_path / "f", "resume": True, "jobs": 1} | changes)
    assert (raised.value.reason, (tmp_path / "f").read_bytes()) == (reason, (DATA / "arena-1.jsonl").read_bytes())


@pytest.mark.parametrize("text", ["my notes", "{}\n", ddz.Game(seed=0).to_json(), "[" * 100_000], ids=len)
def test_any_other_file_is_left_as_it_is(text, tmp_path):
    (tmp_path / "f").write_text(text)
    with pytest.raises(ddz.RecordError, match=r"can't resume .*, line 1: "):
        arena.run(BOTS, save=tmp_path / "f", resume=True, jobs=1)
    assert (tmp_path / "f").read_text() == text


def test_saved_games_of_version_2_resume(tmp_path):
    """Stored data: add a file for a new format, never change one."""
    path = shutil.copy(DATA / "arena-2.jsonl", tmp_path)
    result = arena.run(["mine:act", "greedy"], deals=1, bidding=True, save=path, resume=True)
    assert (result.games, [bot.stand_in_moves for bot in result.bots]) == (6, [9, 0])
