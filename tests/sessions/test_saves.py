import errno
import os
import shutil
from pathlib import Path

import pytest

import ddz
from ddz.sessions import GameSession
from ddz.sessions._saves import SaveFile, latest_save
from support import DATA


@pytest.fixture
def full_disk(monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)


@pytest.mark.parametrize("name", ["play-1.json", "play-1-open-rules.json"])
def test_a_save_of_version_1_opens(name):
    record = (DATA / name).read_text()
    session = GameSession.from_json(record)
    assert (session.seat, session.bot, len(session.game.moves)) == (0, "greedy", 3)
    assert f"{session.to_json()}\n" == record


def test_a_save_keeps_its_rules_open_until_they_are_named(cli, tmp_path, monkeypatch):
    path = shutil.copy(DATA / "play-1-open-rules.json", tmp_path)
    assert cli(f"play {path}").out.startswith("Rules: house or standard\n")
    monkeypatch.setenv("DDZ_RULES", "standard")
    assert cli(f"play {path}").out.startswith("Rules: standard\n")
    assert GameSession.from_json(Path(path).read_text()).game.rules == ddz.Rules.named("standard")


@pytest.mark.parametrize("is_named", [False, True])
def test_a_full_disk_leaves_no_empty_file(tmp_path, full_disk, is_named):
    file = SaveFile.create(str(tmp_path / "mine")) if is_named else SaveFile()
    failures = file.write("{}", tmp_path)
    assert [path for path, _ in failures] == [tmp_path / "mine"] * is_named + [None]
    assert (file.path, list(tmp_path.iterdir())) == (None, [])


def test_saving_goes_on_once_there_is_room(tmp_path, full_disk, monkeypatch):
    file = SaveFile()
    assert file.write("1", tmp_path)
    monkeypatch.undo()
    assert file.write("2", tmp_path) == file.write("3", tmp_path) == []
    assert [path.read_text() for path in tmp_path.iterdir()] == ["3\n"]


def test_a_file_that_another_has_written_to_is_left(tmp_path):
    file = SaveFile.create(str(tmp_path / "mine"))
    (tmp_path / "mine").write_text("theirs")
    assert [why.reason for _, why in file.write("{}", tmp_path / "games")] == ["save_changed"]
    assert ((tmp_path / "mine").read_text(), latest_save(tmp_path / "games")) == ("theirs", str(file.path))
