"""Nicknames, which last as long as a room: judging a typed one, and making one up."""

import secrets

from app.accounts.names import validate_name
from app.accounts.options import read_options
from app.accounts.rude_names import is_rude, refuse_rude_name
from app.nicknames.words import ADJECTIVES, ANIMALS

MAX_TRIES = 50


def validate_nickname(text: str, field: str = "nickname") -> str:
    """Returns a nickname as it is stored, or raises 422."""
    nickname = validate_name(text, field)
    refuse_rude_name(nickname, field)
    return nickname


def generate_nickname() -> str:
    """Returns a friendly name, such as "Brave Otter", that avoids the site's blocked words."""
    options = read_options()
    for _ in range(MAX_TRIES):
        nickname = f"{secrets.choice(ADJECTIVES)} {secrets.choice(ANIMALS)}".title()
        if not options.blocked_words or not is_rude(nickname, options):
            break
    return nickname
