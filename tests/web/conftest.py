import pytest

from support.browsing import SIZES, Person, lacking, launched
from support.hosting import built_site, hosting
from support.serving import serving

# The page's tests run on both ends of its transport, but for the files that are about one of them.
ENDS = {"test_page_over_http.py": ["http"], "test_site.py": ["worker"]}


def pytest_generate_tests(metafunc):
    if "end" in metafunc.fixturenames:
        metafunc.parametrize("end", ENDS.get(metafunc.definition.path.name, ["http", "worker"]), indirect=True)


@pytest.fixture(scope="session")
def client():
    with serving() as client:
        yield client


@pytest.fixture(scope="session")
def site():
    with hosting(built_site()) as host:
        yield host


@pytest.fixture
def end(request):
    """What serves the page: `ddz serve`, or a file server with the static site."""
    return request.getfixturevalue({"http": "client", "worker": "site"}[request.param])


@pytest.fixture(scope="session")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking('Playwright: pip install ".[web-test]"')
    with sync_playwright() as playwright:
        browser = launched(playwright)
        yield browser
        browser.close()


@pytest.fixture
def arrive(browser, end):
    """Makes a person with a browser of their own. The page may raise nothing, and load nothing from elsewhere."""
    people = []

    def arrive(*arguments, url=end.url, service_workers="block", **options):
        people.append(Person(browser, url, *arguments, service_workers=service_workers, **options))
        return people[-1]

    yield arrive
    for person in people:
        person.context.close()
    assert [fault for person in people for fault in person.faults] == []


@pytest.fixture(params=SIZES)
def person(arrive, request):
    """A thumb on a phone in the light theme, and a keyboard on a desktop in the dark one."""
    return arrive(request.param, color_scheme="light" if request.param == "phone" else "dark")
