import pytest


@pytest.fixture
def quick_judgements(monkeypatch):
    """For tests that review long games, and don't ask how good the marks are."""
    monkeypatch.setattr("ddz.analysis._judgements._FIRST_EFFORT", 20)
    monkeypatch.setattr("ddz.analysis._judgements._SECOND_EFFORT", 20)
