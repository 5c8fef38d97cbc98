"""A game's styles stay on its own page, and older browsers can read them."""

import re

import pytest

from tests.support.games import GAMES
from tests.support.javascript import FILES
from tests.support.stylesheets import read_rules

SHEETS = [name for name in FILES if name.endswith(".css")]
GAME_SHEETS = [name for name in SHEETS if name.startswith("games/")]
COMPUTED_STYLES = """() => [...document.querySelectorAll("main, main *")].flatMap((part) =>
  [null, "::before", "::after"].map((pseudo) => {
    const style = getComputedStyle(part, pseudo);
    return [...style].map((name) => style.getPropertyValue(name)).join();
  }))"""
CHANGED_BY_SHEETS = f"""(texts) => {{
  const styles = {COMPUTED_STYLES};
  const before = styles();
  document.adoptedStyleSheets = texts.map((text) => {{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  }});
  return styles().filter((style, index) => style !== before[index]).length;
}}"""


@pytest.mark.parametrize("sheet", GAME_SHEETS)
def test_a_games_rules_and_keyframes_carry_its_name(sheet):
    scope = f"game-{sheet.split('/')[1]}"
    for rule in read_rules(FILES[sheet]):
        if rule.prelude.startswith("@keyframes"):
            assert rule.prelude.startswith(f"@keyframes {scope}-")
        elif rule.selectors and not rule.parent_selectors:
            assert rule.prelude == f".{scope}"
        elif len(rule.parent_selectors) == 1:
            # A sibling of the scope lies outside it.
            assert not any(re.match(r"(&\S*)?\s*[+~]", each) for each in rule.selectors)


@pytest.mark.parametrize("sheet", SHEETS)
def test_styles_keep_to_what_safari_16_5_reads(sheet):
    """It drops a nested rule that starts with a tag name, and has no `@scope`."""
    for rule in read_rules(FILES[sheet]):
        assert not rule.prelude.startswith("@scope")
        if rule.parent_selectors:
            assert not any(each[0].isalpha() for each in rule.selectors), rule.prelude


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_other_games_styles_change_nothing_on_a_games_page(visit, game):
    page = visit(reduced_motion="reduce").open(f"/play/{game}").page
    others = [FILES[sheet].read_text() for sheet in GAME_SHEETS if sheet.split("/")[1] != game]
    assert page.evaluate(CHANGED_BY_SHEETS, others) == 0
    assert page.evaluate(CHANGED_BY_SHEETS, [".stage * { opacity: 0.5 }"]) > 0
