"""What only the transport's HTTP end does."""

from support.serving import hold_up, serving, wait_until

SMALL = "#/solve?v=1&hands=3KK-4A"


def test_progress_is_streamed_and_cancel_stops_the_search(arrive, monkeypatch):
    hold_up(monkeypatch, "hint")
    with serving() as client:
        person = arrive(url=client.url)
        person.visit(SMALL)
        person.sees("positions: ")
        person.press("Cancel")
        wait_until(lambda: client.searches.running == 0)


def test_the_page_outlasts_its_server(arrive):
    with serving() as first:
        person = arrive(url=first.url)
        person.visit(SMALL)
        person.sees("Losing", ".moves")
    person.press("Play K K")
    person.sees("The server isn't answering", "[role=alert]")
    person.press("Pass")
    assert person.moves == "KK-pass"
    assert person.page.locator(".board .card").count() == 5
    with serving(first.port):
        person.sees("Best move: 3")
        assert person.page.locator(".lost").count() == 0
