"""Nicknames, which last as long as a room: judging a typed one, and making one up."""

import secrets

from app.accounts.names import MAX_NAME_LENGTH, validate_name
from app.accounts.options import read_options
from app.accounts.rude_names import is_rude, refuse_rude_name
from app.core.i18n import current_translations, translate
from app.nicknames.words import ADJECTIVES, ANIMALS, PATTERN
from app.rules.messages import fill

MAX_TRIES = 50


def validate_nickname(text: str, field: str = "nickname") -> str:
    """Returns a nickname as it is stored, or raises 422."""
    nickname = validate_name(text, field)
    refuse_rude_name(nickname, field)
    return nickname


def generate_nickname() -> str:
    """Returns a friendly name in the request's language that avoids the site's blocked words."""
    options = read_options()
    for _ in range(MAX_TRIES):
        nickname = _pair_of_words()
        if not options.blocked_words or not is_rude(nickname, options):
            break
    return nickname


def _pair_of_words() -> str:
    lists = {"adjective": ADJECTIVES, "animal": ANIMALS}
    words = {place: secrets.choice(translate(each).split()) for place, each in lists.items()}
    # Without the marks that keep a value's direction, which no name may hold.
    pair = fill(current_translations().gettext(PATTERN.source), words, str.capitalize)
    return pair[: MAX_NAME_LENGTH - len(" 99")].strip()
