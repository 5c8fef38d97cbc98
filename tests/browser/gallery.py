"""Screenshots of every scene at three sizes: `python -m tests.browser.gallery FOLDER [SCENE…]`."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.scenes import SCENES
from tests.support import chromium
from tests.support.server import ShiftedServer
from tests.support.translated_scenes import find_by_translation
from tests.support.visitor import DESKTOP, PHONE, SIDEWAYS, Visitor


def main(target, names, language):
    sizes = (PHONE, SIDEWAYS, DESKTOP)
    if language:
        find_by_translation(language)
        sizes = (PHONE,)
    with (
        tempfile.TemporaryDirectory() as folder,
        ShiftedServer(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        for scene in names or SCENES:
            visitor = Visitor(browser, server, DESKTOP, locale=language)
            for name in SCENES[scene](visitor, server):
                for width, height in sizes:
                    visitor.page.set_viewport_size({"width": width, "height": height})
                    visitor.page.screenshot(
                        path=Path(target) / f"{name}-{width}.png", animations="disabled"
                    )
            print(scene, *visitor.errors)
            visitor.context.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("target")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--language", help="Such as de. It takes only a phone's size.")
    main(**vars(parser.parse_args()))
