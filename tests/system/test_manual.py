"""The manual's examples run, and its tables are complete."""

import re
import subprocess
import sys

import click
import pytest

from app.cli import main
from app.core import limits
from app.core.settings import Settings
from tests.support.addons import CODE_BLOCK, CURFEW
from tests.support.server import ROOT, Server


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


@pytest.mark.slow
def test_the_api_script_works(tmp_path):
    with Server(tmp_path, workers=1) as server:
        script = re.search(CODE_BLOCK, page("api"), re.DOTALL)[1]
        printed = subprocess.check_output([sys.executable, "-c", script, server.url], text=True)
    assert printed == "Score 4, ranked: True\n"


def test_the_tutorial_lists_each_file_of_the_example_as_it_is():
    listed = re.findall(r"\n`([\w./]+)`" + CODE_BLOCK, page("adding-a-game"), re.DOTALL)
    files = [each for each in CURFEW.rglob("*.*") if "__pycache__" not in each.parts]
    assert dict(listed) == {str(each.relative_to(CURFEW)): each.read_text() for each in files}


def test_every_setting_is_listed():
    for name in Settings.model_fields:
        assert f"| `AFTERGLOW_{name.upper()}` |" in page("settings")


def as_written(name, limit):
    """A limit's value, as the manual's table gives it."""
    if isinstance(limit, limits.Rate):
        spans = {60: "a minute", 3_600: "an hour"}
        return f"{limit.count:,} {spans.get(limit.seconds, f'in {limit.seconds // 60} minutes')}"
    if isinstance(limit, limits.Cap):
        return f"{limit.count:,}"
    return f"{limit // 1024} kB" if name.endswith("BYTES") else f"{limit:,}"


def test_every_limit_has_a_row_with_its_value():
    table = page("settings").split("## Limits")[1]
    listed = dict(re.findall(r"^\| [^|]+ \| `([A-Z_]+)` \| ([^|]+) \|", table, re.M))
    actual = {name: as_written(name, each) for name, each in vars(limits).items() if name.isupper()}
    assert listed == actual


def test_every_route_is_listed(guest):
    for path, methods in guest.get("/openapi.json").ok()["paths"].items():
        short = re.sub(r"\{\w+_id\}", "{id}", path.removeprefix("/api/v1"))
        for method in methods:
            assert f"`{method.upper()} {short}`" in page("api")


def test_every_command_is_listed():
    context, text = click.Context(main), page("running") + page("wall") + page("evening")
    for name in main.list_commands(context):
        for word in (name, *getattr(main.get_command(context, name), "commands", ())):
            assert re.search(rf"`[^`\n]*\b{word}\b[^`\n]*`", text), word


def test_every_link_leads_somewhere():
    for file in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", file.read_text()):
            assert (file.parent / target).exists(), f"{file.name}: {target}"
