import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.arcade import Arcade
from tests.support.postgres import Postgres

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--database", choices=["sqlite", "postgres"], default="sqlite")


def pytest_collection_modifyitems(items):
    """A whole game of Simon takes two minutes, so it must not be the last to start."""
    items.sort(key=lambda item: item.name != "test_twenty_steps_win")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def open_arcade(request, tmp_path):
    """Opens a site with an empty database of the kind that `--database` names."""
    opened = []

    def open_one(**options):
        if request.config.getoption("database") == "postgres":
            options.setdefault("database_url", request.getfixturevalue("postgres").new_database())
        opened.append(Arcade(tmp_path / f"site{len(opened)}", **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.site.close()


@pytest.fixture
def arcade(open_arcade):
    return open_arcade()


@pytest.fixture
def guest(arcade):
    return arcade.guest()


@pytest.fixture
def ada(arcade):
    return arcade.member("Ada")
