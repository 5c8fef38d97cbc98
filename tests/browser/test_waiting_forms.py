"""A form that meets a crowd says that it waits, and tries again by itself."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import PASSWORD
from tests.support.server import wait_until

pytestmark = pytest.mark.slow


def test_a_sign_up_outlasts_a_busy_server_and_is_taken_once(visitor, name):
    statuses, held = [], []

    def be_busy_twice(route):
        if len(statuses) < 2:
            route.fulfill(status=503, headers={"Retry-After": "1"})
        else:
            held.append(route)

    page = visitor.open("/signup").page
    page.route("**/signup", be_busy_twice)
    page.on("response", lambda it: it.request.method == "POST" and statuses.append(it.status))
    visitor.fill_in(name, "Sign up")
    expect(visitor(".waiting")).to_contain_text("tries again by itself")
    wait_until(lambda: visitor.button("Sign up").click() or held)
    expect(page.get_by_label("Password")).to_have_value(PASSWORD)
    held[0].continue_()
    visitor(".recovery-code").wait_for()
    assert (statuses, len(held)) == ([503, 503, 204], 1)


def test_a_slow_answer_a_lost_one_and_a_refusal_are_each_explained(visitor, server, name):
    server.client().sign_up(name)
    held = []
    visitor.open("/login?next=/account").page.route("**/login", held.append, times=1)
    visitor.fill_in(name, "Log in")
    expect(visitor(".waiting")).to_contain_text("Waiting for your turn")
    held[0].abort()
    expect(visitor(".waiting")).to_contain_text("did not answer")
    expect(visitor.page.get_by_label("Password")).to_have_value(PASSWORD)
    visitor.fill_in(name, "Log in", "not the password")
    expect(visitor(".error")).to_contain_text("do not match")
    expect(visitor.page.get_by_label("Password")).to_be_focused()
    visitor.fill_in(name, "Log in")
    visitor("#password-password").fill(PASSWORD)
    visitor("#password-new_password").fill("another harbour lantern")
    visitor.button("Change password").click()
    expect(visitor(".flash")).to_contain_text("Your password is changed")
