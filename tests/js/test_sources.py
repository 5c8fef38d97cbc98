"""Rules for the source files, of whatever language."""

import re

from tests.support.games import GAMES
from tests.support.server import ROOT

MAX_LINES = 500
SUFFIXES = (".py", ".js", ".css", ".html")
FOLDERS = ("app", "benchmarks", "examples", "hardware_bridge", "migrations", "tests")


def sources_in(*folders):
    return [
        path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in SUFFIXES
    ]


def test_no_source_file_is_too_long():
    lengths = {
        str(path.relative_to(ROOT)): len(path.read_bytes().splitlines())
        for path in sources_in(*FOLDERS)
    }
    assert len(lengths) > 300
    assert {name: lines for name, lines in lengths.items() if lines > MAX_LINES} == {}


def test_no_shared_file_names_a_game():
    words = {word for game in GAMES.values() for word in (game.id, game.title, game.folder.name)}
    # In Python, 4096 is also a size or a limit.
    mention = re.compile(rf"(?<![a-z\d])(?<!= )({'|'.join(words)})(?![a-z\d])", re.IGNORECASE)
    shared = [path for path in sources_in("app") if ROOT / "app/games" not in path.parents]
    assert mention.search(f'game === "{next(iter(GAMES))}"')
    assert len(shared) > 200
    assert [
        f"{path}: {found[0]}" for path in shared for found in mention.finditer(path.read_text())
    ] == []
