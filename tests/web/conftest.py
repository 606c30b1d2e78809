import pytest

from support.browsing import SIZES, Person, lacking, launched
from support.serving import serving


@pytest.fixture(scope="session")
def client():
    with serving() as client:
        yield client


@pytest.fixture(scope="session")
def browser(client):
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking('Playwright: pip install ".[web-test]"')
    with sync_playwright() as playwright:
        browser = launched(playwright)
        yield browser
        browser.close()


@pytest.fixture
def arrive(browser, client):
    """Makes a person with a browser of their own. The page may raise nothing, and load nothing from elsewhere."""
    people = []

    def arrive(*arguments, url=client.url, **options):
        people.append(Person(browser, url, *arguments, **options))
        return people[-1]

    yield arrive
    for person in people:
        person.context.close()
    assert [fault for person in people for fault in person.faults] == []


@pytest.fixture(params=SIZES)
def person(arrive, request):
    """A thumb on a phone in the light theme, and a keyboard on a desktop in the dark one."""
    return arrive(request.param, color_scheme="light" if request.param == "phone" else "dark")
