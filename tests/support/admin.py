"""An administrator's forms, and the log that they leave."""

import html

from sqlalchemy import select

from app.models import AdminAction, Player
from tests.support.clients import submit


def page_of(arcade, name):
    return f"/admin/players/{arcade.scalars(select(Player.id).filter_by(username=name))[0]}"


def do(client, path, **fields):
    """Sends a form that must succeed, and returns the page that follows."""
    response = submit(client, path, **fields)
    assert response.status_code == 303, response.text
    following = client.web.get(response.location)
    assert following.status_code == 200
    return html.unescape(following.text)


def logged(arcade):
    """The log as sentences, without the promotion that the fixture made."""
    entries = arcade.scalars(select(AdminAction).order_by(AdminAction.id))[1:]
    return [f"{it.actor} {it.action} {it.subject} {it.detail}".strip() for it in entries]
