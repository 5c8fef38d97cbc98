import pytest

from tests.bridge.fake_site import FakeSite
from tests.bridge.receivers import Receiver
from tests.bridge.rig import Board, Bridge


@pytest.fixture
def site():
    site = FakeSite()
    yield site
    site.close()


@pytest.fixture
def board(tmp_path):
    board = Board(tmp_path / "port").plug_in()
    yield board
    board.unplug()


@pytest.fixture
def receiver():
    """Starts a receiver of one protocol on loopback."""
    started = []

    def start(protocol, port=0):
        started.append(Receiver(protocol, port))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*flags, **options):
        started.append(Bridge(tmp_path, *flags, **options))
        return started[-1]

    yield start
    for bridge in started:
        bridge.stop()
        assert not bridge.logged("Traceback")


@pytest.fixture
def relay(start, site, board):
    """Starts a bridge from the fake site to the board."""
    usual = ["--server", site.url, "--wall", "yard", "--port", board.path, "--reset-wait", "0"]
    return lambda *flags: start(*usual, *flags)
