"""The site in process, on a real database and a clock that the test moves."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from click.testing import CliRunner
from jinja2 import BytecodeCache

from app.cli import main
from app.core.settings import read_settings
from app.db import db, execute_write
from app.factory import create_app
from app.ops.startup import migrate_site, store_site_values
from tests.support.clients import LocalClient

WEDNESDAY_NOON_MS = int(datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp() * 1000)
HOUR_MS = 3_600_000


class Clock:
    def __init__(self):
        self.now_ms = WEDNESDAY_NOON_MS

    def __call__(self):
        return self.now_ms

    def advance(self, duration_ms):
        self.now_ms += duration_ms


class CompiledTemplates(BytecodeCache):
    """Spares each test's site from compiling the same templates again."""

    def __init__(self):
        self.stored = {}

    def load_bytecode(self, bucket):
        bucket.bytecode_from_string(self.stored.get(bucket.key, b""))

    def dump_bytecode(self, bucket):
        self.stored[bucket.key] = bucket.bytecode_to_string()


COMPILED_TEMPLATES = CompiledTemplates()


class Arcade:
    def __init__(self, data_dir, **settings):
        named = {"data_dir": data_dir, **settings}
        self.environment = {
            f"AFTERGLOW_{name.upper()}": str(value) for name, value in named.items() if value
        }
        self.settings = read_settings(self.environment)
        self.clock = Clock()
        self.start()

    def start(self):
        # As `afterglow migrate` does, but in the one app, since making one is most of a test's time.
        migrate_site(self.settings)
        self.app = create_app(self.settings, self.clock)
        self.app.jinja_env.bytecode_cache = COMPILED_TEMPLATES
        with self.app.app_context():
            store_site_values(self.settings)
        self.site = self.app.extensions["afterglow"]

    def restart(self, *clients, **changed_settings):
        for name, value in changed_settings.items():
            self.environment[f"AFTERGLOW_{name.upper()}"] = value
        self.settings = read_settings(self.environment)
        self.site.close()
        self.start()
        for client in clients:
            client.web.application = self.app

    def scalars(self, query):
        with self.app.app_context():
            return db.session.scalars(query).all()

    def write(self, statement):
        with self.app.app_context():
            execute_write(statement)

    def in_other_thread(self, request):
        """Runs a request from inside another, without sharing its context."""
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(request).result()

    def guest(self, address="192.0.2.1"):
        return LocalClient(self, address)

    def member(self, username):
        return self.guest().sign_up(username)

    def command(self, *arguments, status=0, **options):
        return run_command(self.environment, *arguments, status=status, **options)

    def add_wall(self, name="library"):
        return self.command("wall", "add", name).stdout.splitlines()[-1]


def run_command(environment, *arguments, status=0, **options):
    unset = {"AFTERGLOW_DATABASE_URL": None}
    runner = CliRunner(env=unset | environment, catch_exceptions=False)
    result = runner.invoke(main, [str(each) for each in arguments], **options)
    assert result.exit_code == status, result.output
    return result
