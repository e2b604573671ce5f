import itertools
import zlib
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.clients.browser import showcase
from tests.clients.browser.driver import SIZES, Visitor, chromium
from tests.clients.browser.painting import unpainted
from tests.clients.steady import PATIENCE_SECONDS, steady_server

_numbers = itertools.count()

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="package")
def browser():
    # Playwright runs an event loop in this thread, which must end before other tests start theirs.
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    with steady_server(folder, plugins=showcase.install(folder)) as server:
        yield server


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
def visit(browser, server):
    """Makes visitors, and fails the test if any of their consoles shows an error."""
    visitors = []

    def visit(size="desktop", nick=None, url=None, **context):
        visitors.append(
            Visitor(browser, url or server.url, nick or f"guest{next(_numbers)}", size, **context)
        )
        return unpainted(visitors[-1])

    yield visit
    for visitor in visitors:
        visitor.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


def pytest_generate_tests(metafunc):
    """A test that takes a `language` runs in one of the two, and with `--long` in both."""
    if "language" in metafunc.fixturenames:
        usual, other = ("en", "de") if zlib.crc32(metafunc.function.__name__.encode()) % 2 else ("de", "en")
        metafunc.parametrize("language", [usual, pytest.param(other, marks=pytest.mark.long)])


@pytest.fixture
def speaker(visit, language):
    """Makes visitors who read English at a desktop, or German on a small phone."""
    if language == "en":
        return visit
    return partial(visit, "phone", locale="de", viewport={"width": 360, "height": 640})
