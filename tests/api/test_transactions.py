"""`db.session` behaves as in any Flask app, and whoever waits holds no connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from flask_login import current_user, login_required
from sqlalchemy import bindparam, exc, select, text, update

from app.accounts import passwords
from app.db import db, transactional
from app.db.fast import Prepared, group_commit
from app.db.pubsub import publish
from app.models import Player, Wall
from app.pictures import storage

RENAME = Prepared(update(Player).values(username=bindparam("name")))
NAMES = Prepared(select(Player.username))


def wall(name):
    return Wall(name=name, key_hash="", created_ms=0)


def stored(arcade):
    return arcade.scalars(select(Player.username)) + arcade.scalars(select(Wall.name))


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (lambda: db.session.add(wall("hall")), ["Ada", "hall"]),
        (lambda: db.session.merge(wall("hall")), ["Ada", "hall"]),
        (lambda: db.session.delete(db.session.scalars(select(Player)).one()), []),
        (lambda: db.session.execute(update(Player).values(username="Bo")), ["Bo"]),
        (lambda: db.session.execute(text("WITH x AS (SELECT 1) DELETE FROM players")), []),
        (lambda: Player.query.delete(), []),
        (lambda: setattr(db.session.scalars(select(Player)).one(), "username", "Bo"), ["Bo"]),
        (lambda: RENAME.execute({"name": "Bo"}), ["Bo"]),
    ],
)
def test_a_write_is_stored_by_a_commit_and_only_by_that(arcade, ada, write, expected):
    for end in (db.session.rollback, lambda: None, db.session.commit):
        assert stored(arcade) == ["Ada"]
        with arcade.app.app_context():
            write()
            db.session.flush()
            end()
    assert stored(arcade) == expected


def test_a_savepoint_is_undone_alone(arcade):
    with arcade.app.app_context():
        with db.session.begin_nested():
            db.session.add(wall("hall"))
        with pytest.raises(exc.IntegrityError), db.session.begin_nested():
            db.session.add_all([wall("yard"), wall("hall")])
        db.session.commit()
    assert stored(arcade) == ["hall"]


def test_concurrent_transactions_succeed_or_fail_alone(arcade):
    @transactional
    def add_two(number):
        db.session.add(wall(f"{number} a"))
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
    assert sorted(stored(arcade)) == [f"{n} {x}" for n in "0246" for x in "ab"]


@pytest.mark.parametrize("run", [group_commit, lambda job: transactional(job)()])
def test_prepared_statements_share_the_transaction_that_they_run_in(arcade, ada, run):
    def rename(name):
        RENAME.execute({"name": name})
        publish("names")
        assert NAMES.fetch({}) == [(name,)]
        return {"Bo": "stored"}[name]

    with arcade.app.app_context(), arcade.site.pubsub.subscribe("names") as changed:
        assert changed.wait(10)
        changed.clear()
        assert run(lambda: rename("Bo")) == "stored"
        assert changed.wait(10)
        with pytest.raises(KeyError):
            run(lambda: rename("Cy"))
    assert stored(arcade) == ["Bo"]


def test_a_view_can_change_current_user_as_in_any_flask_app(arcade):
    @arcade.app.get("/rename")
    @login_required
    def rename():
        current_user.username = "Adele"
        db.session.commit()
        return ""

    assert arcade.member("Ada").web.get("/rename").status_code == 200
    assert stored(arcade) == ["Adele"]


@pytest.mark.parametrize("read", [lambda: db.session.get(Player, 1), lambda: Player.query.one()])
def test_reading_again_sees_another_requests_write(arcade, ada, read):
    with arcade.app.app_context():
        before = read()
        arcade.write(update(Player).values(username="Bo"))
        assert (read() is before, before.username) == (True, "Bo")


def test_a_move_makes_no_session(ada, monkeypatch):
    play = ada.deal("4096")
    monkeypatch.setattr(db.session.registry, "createfunc", None)
    assert ada.slide(play, 1)["turn"] == 1


def test_a_request_that_waits_holds_no_connection(arcade, ada, monkeypatch):
    held = []

    def note(result):
        held.append(db.session().in_transaction())
        return result

    normalize = passwords._normalize
    monkeypatch.setattr(passwords, "_normalize", lambda text: note(normalize(text)))
    monkeypatch.setattr(storage, "convert_url", lambda url: note(b"webp"))
    arcade.member("Bo").log_in("Ada").ok()
    ada.post("/pictures", {"url": "https://example.org/"}).ok(201)
    ada.deal("4096")
    with ada.web.get("/account/export", buffered=False) as export:
        for _ in export.response:
            note(None)
    assert len(held) > 3
    assert not any(held)


def test_more_streams_than_connections_leave_the_pool_to_requests(ada):
    play = ada.deal("4096")
    with ExitStack() as stack:
        for _ in range(15):
            assert next(stack.enter_context(closing(ada.events(f"/plays/{play['id']}/events"))))
        assert ada.slide(play, 1)["turn"] == 1
