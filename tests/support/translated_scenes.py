"""Lets scenes, which name buttons and texts in English, run in another language."""

import functools
import re

from playwright.sync_api import Locator, LocatorAssertions, Page

from app.core.translations import BUILT_IN_FOLDER, read_catalog

MARKUP = re.compile(r"</?\w+>")
PLACE = re.compile(r"\{\w+\}")


def find_by_translation(language):
    """Patches Playwright, so that an English text also finds whatever translates it."""
    pairs = [
        (MARKUP.sub("", source), MARKUP.sub("", form))
        for each in read_catalog(BUILT_IN_FOLDER / f"{language}.po")
        if each.id
        for source in (each.id if each.pluralizable else [each.id])
        for form in (each.string if each.pluralizable else [each.string])
    ]

    def pattern_of(text):
        parts = (re.sub(r"\\?\s", r"\\s", re.escape(part)) for part in PLACE.split(text))
        # Playwright writes a pattern between slashes.
        return ".*".join(parts).replace("/", r"\/")

    @functools.cache
    def translated(text, is_exact):
        if isinstance(text, re.Pattern):
            forms = [form for source, form in pairs if text.search(source)]
            return re.compile("|".join([text.pattern, *map(pattern_of, forms)]), text.flags & re.I)
        forms = [form for source, form in pairs if source == text] or [
            form
            for source, form in pairs
            if (not is_exact and text in source)
            or (len(PLACE.sub("", source)) > 3 and re.fullmatch(pattern_of(source), text))
        ]
        either = "|".join(map(pattern_of, [text, *forms]))
        return re.compile(f"^(?:{either})$" if is_exact else either) if forms else text

    def patch(owner, method, keyword=None):
        original = getattr(owner, method)

        def call(self, *arguments, **options):
            is_exact = bool(options.get("exact"))
            if keyword in options:
                options[keyword] = translated(options[keyword], is_exact)
            elif keyword is None and not isinstance(arguments[0], list):
                arguments = (translated(arguments[0], is_exact), *arguments[1:])
            return original(self, *arguments, **options)

        setattr(owner, method, call)

    for owner in (Page, Locator):
        patch(owner, "get_by_role", "name")
        patch(owner, "locator", "has_text")
        patch(owner, "get_by_label")
        patch(owner, "get_by_text")
    patch(Locator, "filter", "has_text")
    patch(LocatorAssertions, "to_have_text")
    patch(LocatorAssertions, "to_contain_text")
