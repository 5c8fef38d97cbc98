"""There is one way to write, and reads hold no connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from flask_login import current_user, login_required, login_user, logout_user
from sqlalchemy import select, text, update

from app.db import db, transactional
from app.db.database import WriteOutsideTransaction
from app.db.pubsub import publish
from app.models import LoginSession, Player, Wall


def wall(name):
    return Wall(name=name, key_hash="", created_ms=0)


def change_and_commit():
    db.session.scalars(select(Player)).one().username = "Bo"
    db.session.commit()


def through_the_engine():
    with db.engine.begin() as connection:
        connection.execute(update(Player).values(username="Bo"))


@pytest.mark.parametrize(
    "write",
    [
        lambda: db.session.add(wall("hall")),
        lambda: db.session.add_all([wall("hall")]),
        lambda: db.session.merge(wall("hall")),
        lambda: db.session.delete(db.session.scalars(select(Player)).one()),
        lambda: db.session.execute(update(Player).values(username="Bo")),
        lambda: db.session.execute(text("delete from players")),
        lambda: db.session.execute(text("WITH x AS (SELECT 1) UPDATE players SET username = 'Bo'")),
        lambda: Player.query.delete(),
        lambda: publish("topic"),
        lambda: setattr(db.session.scalars(select(Player)).one(), "username", "Bo"),
        change_and_commit,
        through_the_engine,
    ],
)
def test_a_write_outside_a_transaction_raises(arcade, ada, write):
    with arcade.app.app_context(), pytest.raises(WriteOutsideTransaction):
        write()
    assert (arcade.scalars(select(Player.username)), arcade.scalars(select(Wall))) == (["Ada"], [])


def test_transactions_that_share_a_commit_succeed_or_fail_alone(arcade):
    @transactional
    def add_two(number):
        db.session.add(wall(f"{number} a"))
        db.session.commit()  # A Flask developer's habit must not split the transaction.
        add_one(f"{number} b")
        if number % 2:
            raise LookupError

    @transactional
    def add_one(name):
        db.session.add(wall(name))
        db.session.flush()

    def request(number):
        with arcade.app.app_context():
            add_two(number)

    with ThreadPoolExecutor(8) as pool:
        errors = [each.exception() for each in [pool.submit(request, n) for n in range(8)]]
    assert [type(error) for error in errors] == [type(None), LookupError] * 4
    assert sorted(arcade.scalars(select(Wall.name))) == [f"{n} {x}" for n in "0246" for x in "ab"]


def test_a_view_can_change_current_user_and_log_in_and_out_as_in_any_flask_app(arcade):
    @arcade.app.get("/rename")
    @login_required
    @transactional
    def rename():
        current_user.username = "Adele"
        return ""

    @arcade.app.get("/become/<name>")
    def become(name):
        return str(login_user(db.session.scalars(select(Player).filter_by(username=name)).one()))

    arcade.app.add_url_rule("/leave", "leave", lambda: str(logout_user()))
    ada, names = arcade.member("Ada"), []
    arcade.member("Bo")
    for path in ("/rename", "/become/Bo", "/leave"):
        assert ada.web.get(path).status_code == 200
        names.append(ada.get("/me").ok()["username"])
    assert names == ["Adele", "Bo", None]
    assert len(arcade.scalars(select(LoginSession))) == 1  # That of Bo's own browser.


def test_a_read_sees_the_latest_write_and_holds_no_connection(arcade, ada):
    with arcade.app.app_context():
        before = db.session.scalars(select(Player)).one()
        assert db.engine.pool.checkedout() == 0
        arcade.write(update(Player).values(username="Bo"))
        assert (before.username, db.session.get(Player, before.id).username) == ("Ada", "Bo")


def test_more_streams_than_connections_leave_the_pool_to_requests(ada):
    play = ada.deal("4096")
    with ExitStack() as stack:
        for _ in range(15):
            assert next(stack.enter_context(closing(ada.events(f"/plays/{play['id']}/events"))))
        assert ada.slide(play, 1)["turn"] == 1
