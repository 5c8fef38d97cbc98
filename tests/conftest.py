import gc
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from argon2 import PasswordHasher
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright
from werkzeug.routing import Rule

from app import catalogue, factory
from app.accounts import passwords
from app.core.setting_values import postgres_url
from app.db.engine import open_engine
from app.db.migrate import migrate
from app.web.assets import Assets
from tests.support import chromium
from tests.support.arcade import Arcade
from tests.support.postgres import Postgres
from tests.support.server import ROOT

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
# A site takes the machine's time zone, and the tests' dates must not depend on that.
os.environ["TZ"] = "UTC"
# At Python's default, looking for garbage among the tests' many apps takes a seventh of their time.
gc.set_threshold(20_000, 10, 100)


def pytest_addoption(parser):
    parser.addoption("--database", choices=["sqlite", "postgres"], default="sqlite")


def pytest_collection_modifyitems(items):
    """A whole game of Simon takes two minutes, so it must not be the last to start."""
    items.sort(key=lambda item: item.name != "test_twenty_steps_win")


def pytest_sessionfinish():
    """A last search for garbage would outlast the time that xdist gives a worker to end."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def shared_assets():
    """Sites that have only built-in files read and bundle them once."""
    made = {}

    def make_once(games, translations):
        paths = (*(game.folder for game in games), *translations.files)
        if not all(path.is_relative_to(ROOT / "app") for path in paths):
            return Assets(games, translations)
        if paths not in made:
            made[paths] = Assets(games, translations)
        return made[paths]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(factory, "Assets", make_once)
        yield


@pytest.fixture(scope="session", autouse=True)
def shared_url_builders():
    """Werkzeug compiles two functions for each route of each app, which is half of an API test."""
    compile_builder, compiled = Rule._compile_builder, {}

    def compile_once(rule, append_unknown):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", compile_once)
        yield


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


def migrate_database(url):
    engine = open_engine(url)
    migrate(engine)
    engine.dispose()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A migrated SQLite file, since copying one is much faster than migrating."""
    path = tmp_path_factory.mktemp("empty") / "afterglow.sqlite3"
    migrate_database(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def empty_postgres_url(postgres):
    """The same for PostgreSQL."""
    url = postgres.new_database()
    migrate_database(postgres_url(url))
    return url


@pytest.fixture
def open_arcade(request, tmp_path, monkeypatch):
    """Opens a site with an empty database of the kind that `--database` names."""
    opened = []
    # The tests that start a real server use the real cost.
    monkeypatch.setattr(passwords, "HASHER", PasswordHasher(1, 64, 1))

    def open_one(**options):
        folder = tmp_path / f"site{len(opened)}"
        if request.config.getoption("database") == "postgres":
            postgres = request.getfixturevalue("postgres")
            url = postgres.new_database(copy_of=request.getfixturevalue("empty_postgres_url"))
            request.addfinalizer(partial(postgres.drop_database, url))
            options.setdefault("database_url", url)
        else:
            folder.mkdir()
            shutil.copy(request.getfixturevalue("empty_database"), folder)
        opened.append(arcade := Arcade(folder, **options))
        request.addfinalizer(lambda: arcade.site.close())  # A restart replaces the site.
        return arcade

    return open_one


@pytest.fixture
def arcade(open_arcade):
    return open_arcade()


@pytest.fixture
def games(arcade, monkeypatch):
    """The site's games, for a test to change. Commands and restarts then find the same."""
    games = arcade.app.extensions["games"]
    monkeypatch.setattr(catalogue, "load_games", lambda: games)
    return games


@pytest.fixture
def guest(arcade):
    return arcade.guest()


@pytest.fixture
def ada(arcade):
    return arcade.member("Ada")


@pytest.fixture
def admin(arcade):
    client = arcade.member("Head")
    arcade.command("user", "promote", "head")
    return client


@pytest.fixture
def docs_url():
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT / "docs")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{web.server_port}"
        web.shutdown()
