import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from tests.browsers import LAPTOP, chromium
from tests.servers import KEY, SEEDS, Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Only so that a failure does not hang.
PATIENCE = 1000 * int(os.environ.get("PAYCARDS_TEST_PATIENCE", "120"))

# A job lowers its own priority by 12, and the other tests would starve it. From 17 it can fall only to 19.
if hasattr(os, "nice"):
    os.nice(max(0, 17 - os.nice(0)))


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=0, help="Another seed gives the test servers other deals.")


def pytest_report_header(config):
    return f"deals: --seed {config.getoption('seed')}"


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture(autouse=True)
def _seeded_deals(request):
    """By the test's name, so that it gets the same deals when it is run alone."""
    SEEDS.seed(f"{request.config.getoption('seed')} {request.node.nodeid}")


@pytest.fixture
def servers(tmp_path):
    """Starts servers, each on a data folder of its own unless given one."""
    started = []

    def start(*options, data=None, key=KEY):
        started.append(Server(data or tmp_path / f"data{len(started)}", *options, key=key).start())
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def server(servers):
    return servers()


@pytest.fixture
def desk(tmp_path):
    from tests.office.desk import Desk  # here, so that the rules' tests need not import the server

    with closing(Desk(tmp_path / "data")) as opened:
        yield opened


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright  # here, so that the rules' tests run without it

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium())
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own, signed in with a key. A script error or a policy breach fails the test."""
    contexts, faults = [], []

    def heard(message):
        # Chromium also reports each refusal and each lost link, which tests bring about on purpose.
        if message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket connection")):
            faults.append(message.text)

    def open_page(server, path=None, key=None, size=LAPTOP, url=None, **options):
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        contexts[-1].set_default_timeout(PATIENCE)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", heard)
        page.goto(f"{url or server.url}/signin?key={key or server.key()}")
        if path:
            page.goto((url or server.url) + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
