import itertools

import pytest

from tests.support.server import ShiftedServer
from tests.support.visitor import Visitor

_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ShiftedServer(tmp_path_factory.mktemp("site")) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def visit(browser, server):
    """Opens a fresh browser. Any script error or breach of the page's policy fails the test."""
    visitors = []

    def arrive(site=server, **options):
        visitors.append(Visitor(browser, site, **options))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.context.close()
    assert [error for each in visitors for error in each.errors] == []


@pytest.fixture
def visitor(visit):
    return visit()


@pytest.fixture
def name():
    """One that nobody on the shared server has."""
    return f"player{next(_numbers)}"
