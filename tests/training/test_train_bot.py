"""The bot's training, on a tiny scale. It needs a build with DDZ_TRAINING."""

import importlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

pytest.importorskip("ddz_training.bot_selfplay")


@pytest.fixture
def train_bot(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "training")
    module = importlib.import_module("train_bot")
    for name, value in {"STREAM_GAMES": 8, "STREAM_EXAMPLES": 1024, "STREAM_VIEWS": 64}.items():
        monkeypatch.setattr(module, name, value)
    return module


@pytest.mark.parametrize("stop", [1, 3])
def test_neither_a_stop_nor_the_threads_change_the_weights(train_bot, tmp_path, stop):
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(2) as two:
        straight, stopped, resumed = (train_bot.Run(5, 2, 2, pool) for pool in (one, two, two))
        untrained = [learner.weights() for learner in straight.learners]
        train_bot.train(straight, tmp_path / "none.npz")
        for _ in range(stop):
            stopped.advance()
        stopped.save(tmp_path / "stopped.npz")
        train_bot.train(resumed, tmp_path / "stopped.npz")
    assert resumed.weights() == straight.weights()
    assert all(learner.weights() != before for learner, before in zip(straight.learners, untrained, strict=True))


def test_a_checkpoint_of_other_options_is_refused(train_bot, tmp_path):
    train_bot.Run(5, 2, 2, None).save(tmp_path / "other.npz")
    with pytest.raises(SystemExit, match="other options"):
        train_bot.train(train_bot.Run(6, 2, 2, None), tmp_path / "other.npz")
