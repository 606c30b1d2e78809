"""The training of the bot and of the evaluator, on a tiny scale. It needs a build with DDZ_TRAINING, and PyTorch."""

import importlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

embedding = pytest.importorskip("ddz_training.embedding")
torch = pytest.importorskip("torch")

TINY = {
    ("train_bot", "BotRun"): {"STREAMS": 2, "STREAM_GAMES": 8, "STREAM_EXAMPLES": 1024, "STREAM_VIEWS": 64},
    ("train", "EvaluatorRun"): {"ROUND": 1024},
}


@pytest.fixture(params=TINY, ids=lambda names: names[0])
def run_of(request, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "training")
    module = importlib.import_module(request.param[0])
    for name, value in TINY[request.param].items():
        monkeypatch.setattr(module, name, value)
    return getattr(module, request.param[1])


@pytest.mark.parametrize("stop", [1, 3])
def test_neither_a_stop_nor_the_threads_change_the_weights(run_of, tmp_path, stop):
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(2) as two:
        straight, stopped, resumed = (run_of(5, (2, 2), pool) for pool in (one, two, two))
        weights = straight.train(tmp_path / "none.pt")
        for _ in range(stop):
            stopped.advance()
        stopped.save(tmp_path / "stopped.pt")
        assert resumed.train(tmp_path / "stopped.pt") == weights != stopped.weights()
    assert all(learner.average["rows"].any() for learner in straight.learners)


def test_a_checkpoint_of_other_options_is_refused(run_of, tmp_path):
    run_of(5, (2, 2), None).save(tmp_path / "other.pt")
    with pytest.raises(SystemExit, match="other options"):
        run_of(6, (2, 2), None).train(tmp_path / "other.pt")


def test_the_first_layers_gradient_is_that_of_its_sums(run_of):
    """The sums are linear in the rows wherever they are above 0, so the gradient foretells a small change."""
    with ThreadPoolExecutor(1) as pool:
        run = run_of(5, (1, 0), pool)
        run.advance()
    examples = run.examples[0] if isinstance(run.examples, list) else run.examples
    picks, rng = np.arange(50), np.random.default_rng(0)
    shapes = [tuple(run.learners[0].average[name].shape) for name in ("rows", "bias")]
    weights, change = ([rng.normal(0, size, shape).astype(np.float32) for shape in shapes] for size in (1, 1e-3))
    before, after = np.zeros((2, embedding.fields_of(examples)[1][picks].sum(), shapes[0][1]), np.float32)
    embedding.forward(before, *weights, examples, picks)
    embedding.forward(after, *map(np.add, weights, change), examples, picks)
    slopes, gradient = rng.normal(size=before.shape).astype(np.float32), [*map(np.zeros_like, weights)]
    embedding.backward(*gradient, before, slopes, examples, picks)
    foretold = sum(np.vdot(*pair) for pair in zip(gradient, change, strict=True))
    assert np.vdot(slopes, after - before) == pytest.approx(foretold, abs=0.03)
    assert abs(foretold) > 0.1
