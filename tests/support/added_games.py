"""Builds a copy of the site with more games in it, in the way that the tutorial describes.

A folder in `tests/games` holds one game: its files under `app/`, as they would lie in the project,
and a `catalogue.toml` with its `import` and its `entry` for the catalogue.
"""

import re
import shutil
import tomllib

from tests.support.server import ROOT

GAME_FOLDERS = ROOT / "tests" / "games"
CATALOGUE_LIST = "for game in (\n"
CODE_BLOCK = r"\n\n```\w+\n(.*?)```"


def build_site(root, *games):
    """Copies the site into `root`, and adds these games of `tests/games` to it."""
    for folder in ("app", "migrations"):
        shutil.copytree(ROOT / folder, root / folder)
    for game in games:
        add_game(root, GAME_FOLDERS / game)
    return root


def add_game(root, folder):
    shutil.copytree(folder / "app", root / "app", dirs_exist_ok=True)
    lines = tomllib.loads((folder / "catalogue.toml").read_text())
    add_to_catalogue(root, lines["import"], lines["entry"])


def add_tutorial_game(root, tutorial):
    """Writes the files that a version of `adding-a-game.md` lists, and its catalogue lines."""
    text = tutorial.read_text()
    for name, content in re.findall(r"\n`(app/[^`]+)`" + CODE_BLOCK, text, re.DOTALL):
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(content)
    lines = re.findall(r"add this to .*?" + CODE_BLOCK, text, re.DOTALL | re.IGNORECASE)
    add_to_catalogue(root, *lines)


def add_to_catalogue(root, import_line, entry):
    catalogue = root / "app" / "catalogue.py"
    before, marker, after = catalogue.read_text().partition(CATALOGUE_LIST)
    assert marker, f"The catalogue has no {CATALOGUE_LIST!r}"
    catalogue.write_text(f"{import_line.strip()}\n{before}{marker}{entry.strip()}\n{after}")
