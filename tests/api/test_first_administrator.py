"""The one-time link that makes a site's first administrator."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from app.accounts.options import change_options
from app.admin.first_administrator import LIFETIME_MS, issue_token
from app.models import AdminAction, Player
from tests.support.clients import PASSWORD, submit


def start(arcade):
    """Returns the path that a start of the site prints, or None."""
    with arcade.app.app_context():
        token = issue_token()
    return token and f"/setup/{token}"


def administrators(arcade):
    return arcade.scalars(select(Player.username).filter_by(is_admin=True))


def test_the_link_makes_an_account_once_on_a_closed_site(open_arcade):
    arcade = open_arcade(access="members")
    with arcade.app.app_context():
        change_options(sign_ups_open=False)
    link, head, late = start(arcade), arcade.guest(), arcade.guest()
    assert start(arcade) == link
    assert head.web.get(link[:-1]).status_code == 404
    assert head.web.post(link, data={"username": "Head", "password": PASSWORD}).status_code == 400
    assert submit(head, link, username="Head", password="short").status_code == 422
    code_page = head.web.get(submit(head, link, username="Head", password=PASSWORD).location)
    assert "recovery-code" in code_page.text
    assert head.web.get("/admin").status_code == 200
    assert submit(late, link, username="Late", password=PASSWORD).status_code == 404
    assert arcade.scalars(select(Player.username)) == administrators(arcade) == ["Head"]
    assert arcade.scalars(select(AdminAction.actor)) == ["Head"]
    arcade.command("user", "demote", "Head")
    assert late.web.get(link).status_code == 404
    assert start(arcade) not in (None, link)


def test_it_promotes_the_account_that_is_logged_in_and_takes_over_no_other(arcade, ada, guest):
    link = start(arcade)
    assert submit(guest, link, username="ADA", password=PASSWORD).status_code == 409
    assert submit(ada, link, player="somebody else").location == link
    assert administrators(arcade) == []
    assert submit(ada, link).location == "/admin"
    assert (administrators(arcade), start(arcade)) == (["Ada"], None)


def test_a_promotion_by_command_ends_it_for_good(arcade, ada):
    link = start(arcade)
    for command in ("promote", "demote"):
        arcade.command("user", command, "Ada")
        assert ada.web.get(link).status_code == 404


@pytest.mark.parametrize(("waited_ms", "status"), [(LIFETIME_MS - 1, 200), (LIFETIME_MS, 404)])
def test_it_lasts_a_day(arcade, guest, waited_ms, status):
    link = start(arcade)
    arcade.clock.advance(waited_ms)
    assert guest.web.get(link).status_code == status


def test_of_several_people_at_once_one_gets_it(arcade):
    def sign_up(name):
        return submit(arcade.guest(), link, username=name, password=PASSWORD).status_code

    link = start(arcade)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(sign_up, ["Ann", "Bea", "Cy", "Cy"])) == [303, 404, 404, 404]
    assert len(arcade.scalars(select(Player))) == 1
