"""The manual's examples run, and its tables are complete."""

import itertools
import re
import subprocess
import sys

import click
import pytest
from playwright.sync_api import expect

from app.cli import main
from app.core import limits
from app.core.settings import Settings
from tests.support.added_games import add_tutorial_game, build_site
from tests.support.server import ROOT, Server
from tests.support.visitor import Visitor

BLOCK = r"\n\n```\w+\n(.*?)```"


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def lamps_after(flips, lamps):
    for at in flips:
        lamps = [
            lit != (abs(cell // 3 - at // 3) + abs(cell % 3 - at % 3) <= 1)
            for cell, lit in enumerate(lamps)
        ]
    return lamps


@pytest.mark.slow
def test_the_added_game_and_the_api_script_both_work(tmp_path, browser):
    add_tutorial_game(build_site(tmp_path), ROOT / "docs/adding-a-game.md")
    server = Server(tmp_path, workers=1)
    try:
        server.start(cwd=tmp_path)
        script = re.search(BLOCK, page("api"), re.DOTALL)[1]
        printed = subprocess.check_output([sys.executable, "-c", script, server.url], text=True)
        assert printed == "Score 4, ranked: True\n"

        visitor = Visitor(browser, server)
        visitor.api.sign_up("Ada")
        visitor.open("/")(".building").get_by_role("link", name="Curfew").click()
        visitor.settle()
        lamps = visitor.stored_play()["view"]["lamps"]
        for cell in next(
            flips
            for flips in itertools.combinations(range(9), 4)
            if not any(lamps_after(flips, lamps))
        ):
            visitor.button(f"Lamp {cell + 1}").click()
        expect(visitor("#result")).to_contain_text("You rank 1 of 1")
        visitor.open("/leaderboard").link("Replay of Ada").click()
        visitor("#toggle").wait_for()
        expect(visitor("#place")).to_have_text("0 / 4")
        assert visitor.errors == []
        visitor.context.close()
    finally:
        server.kill()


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
    for file in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", file.read_text()):
            assert (file.parent / target).exists(), f"{file.name}: {target}"
