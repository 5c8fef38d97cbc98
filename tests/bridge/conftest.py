import pytest

from tests.bridge.rig import Board, Bridge
from tests.bridge.stage import Stage


@pytest.fixture
def stage():
    stage = Stage()
    yield stage
    stage.close()


@pytest.fixture
def board(tmp_path):
    board = Board(tmp_path / "port").plug_in()
    yield board
    board.unplug()


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*flags):
        started.append(Bridge(tmp_path, *flags))
        return started[-1]

    yield start
    for bridge in started:
        bridge.stop()
        assert not bridge.logged("Traceback")


@pytest.fixture
def relay(start, stage, board):
    """Starts a bridge from the stage to the board."""
    usual = ["--server", stage.url, "--wall", "yard", "--port", board.path, "--reset-wait", "0"]
    return lambda *flags: start(*usual, *flags)
