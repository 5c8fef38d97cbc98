from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import select

from app.db import pubsub, transactional
from app.db.pubsub import Message, publish
from app.factory import create_app
from tests.support.arcade import Arcade


@pytest.fixture
def other_worker(arcade):
    app = create_app(arcade.settings, arcade.clock)
    yield app
    app.extensions["afterglow"].close()


@contextmanager
def subscribed(arcade, *topics):
    """Yields an event for each topic, once the listener has given its first wake-up."""
    with arcade.site.pubsub.subscribe(topics[0]) as first:
        assert first.wait(30)
        first.clear()
        with arcade.site.pubsub.subscribe(topics[1]) as second:
            yield first, second


def publish_from(app, *topics, then_fail=False):
    @transactional
    def run():
        for topic in topics:
            publish(topic)
        if then_fail:
            raise LookupError

    with app.app_context(), suppress(LookupError):
        run()


def test_a_message_from_another_worker_wakes_its_topic_alone(arcade, other_worker):
    with subscribed(arcade, "quiet", "busy") as (quiet, busy):
        publish_from(other_worker, "busy")
        assert busy.wait(30)
        assert not quiet.is_set()


def test_a_message_of_a_failed_transaction_never_arrives(arcade, other_worker):
    with subscribed(arcade, "undone", "later") as (undone, later):
        publish_from(other_worker, "undone", then_fail=True)
        publish_from(other_worker, "later")
        assert later.wait(30)
        assert not undone.is_set()


def test_closing_wakes_everybody(arcade):
    with subscribed(arcade, "a", "b") as events:
        arcade.site.pubsub.close()
        assert [event.is_set() for event in events] == [True, True]


def test_on_sqlite_old_messages_are_trimmed_and_a_listener_that_missed_some_wakes_all(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(pubsub, "MESSAGES_KEPT", 10)
    arcade = Arcade(tmp_path / "site")
    with subscribed(arcade, "trimmed", "other") as (trimmed, _):
        publish_from(arcade.app, "trimmed", *["filler"] * 30)
        assert trimmed.wait(30)
    assert arcade.scalars(select(Message.topic)) == ["filler"] * 10
    arcade.site.close()
