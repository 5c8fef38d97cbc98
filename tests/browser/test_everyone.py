"""Every page and state is accessible, fits the screen, and has only text that can be translated."""

import pytest

from tests.browser.scenes import SCENES
from tests.support import pseudo_language
from tests.support.server import ROOT, ShiftedServer
from tests.support.visitor import DESKTOP, PHONE, SIDEWAYS

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const ending = document.getAnimations().filter((each) => each.effect.getTiming().iterations < Infinity);
  await Promise.all(ending.map((each) => each.finished.catch(() => {})));
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
MISFITS = """() => {
  const found = [];
  if (document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls sideways");
  scrollTo(0, 0);
  const name = (part) => part.id || part.className || part.textContent;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  for (const part of shown(".play .stage > *, .stats, .controls")) {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) found.push(`${name(part)} is off the screen`);
  }
  for (const part of shown("button:not(.cell), .button, .switch, nav a, .input")) {
    const { width, height } = part.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) found.push(`${name(part)} is too small`);
  }
  return found;
}"""
ZOOMED = (DESKTOP[0] // 2, DESKTOP[1] // 2)


TYPED = "Nobody Class stinky poopface Ada Mira Tom"
"""What scenes type, beyond the names that the site has stored."""


@pytest.fixture(scope="module")
def translated_server(tmp_path_factory):
    site = ShiftedServer(tmp_path_factory.mktemp("site"))
    pseudo_language.write_pseudo_language(site.data_dir)
    with site:
        yield site
        assert "Traceback" not in site.log, site.log


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
def test_every_page_is_accessible_fits_and_can_be_translated(visit, translated_server, scene):
    visitor, found = visit(translated_server, size=PHONE, locale=pseudo_language.LOCALE), []
    for name in SCENES[scene](visitor, translated_server):
        found += [
            f"{name}: unmarked: {text}"
            for text in pseudo_language.unmarked_texts(visitor.page, translated_server, TYPED)
        ]
        for width, height in (DESKTOP, ZOOMED, SIDEWAYS, PHONE):
            visitor.page.set_viewport_size({"width": width, "height": height})
            found += [f"{name} at {width}: {fault}" for fault in visitor.page.evaluate(MISFITS)]
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(AXE.read_text())
        found += [f"{name}: {fault}" for fault in visitor.page.evaluate(RUN_AXE)]
    assert not found, "\n".join(found)


def test_simon_is_started_and_answered_by_tab_and_space_from_what_is_announced(visitor):
    def tab_to(name, key="Tab"):
        while not visitor.page.get_by_role("button", name=name).first.evaluate(
            "(it) => it.matches(':focus')"
        ):
            visitor.press(key)
        assert visitor(":focus").evaluate("(it) => getComputedStyle(it).outlineStyle") == "solid"
        visitor.press("Space")

    visitor.open("/play/simon")
    tab_to("Power")
    tab_to("Play")
    visitor.in_phase("listening")
    tab_to(visitor("#announcer").text_content(), "Shift+Tab")
    assert (visitor.stored_play()["score"], visitor.stored_play()["turn"]) == (1, 1)


def test_a_screen_reader_hears_the_board_after_a_move(visitor):
    visitor.open("/play/4096").press("ArrowRight")
    first_row = ", ".join(
        str(tile or "empty") for tile in visitor.stored_play()["view"]["cells"][:4]
    )
    assert f"Row 1: {first_row}." in visitor("#announcer").text_content()


def test_pads_keep_their_colours_and_lights_under_forced_colours(visit):
    visitor = visit(forced_colors="active").open("/play/simon")
    styles = "(pads) => pads.map((pad) => getComputedStyle(pad, '::before').backgroundImage)"
    assert len(set(visitor(".pad").evaluate_all(styles))) == 4
