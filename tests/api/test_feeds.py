"""A worker builds each event of a wall once, however many watch it."""

from contextlib import ExitStack, closing

from app.walls import frames
from tests.support.server import wait_until

WALL = "/walls/library/events"


def test_every_watcher_gets_each_event_and_it_is_built_once(arcade, guest, monkeypatch):
    built, build = [], frames.play_frames
    monkeypatch.setattr(
        frames, "play_frames", lambda play, recent: built.append(play.turn) or build(play, recent)
    )
    play = guest.deal("simon", wall=arcade.add_wall())
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(guest.events(WALL))) for _ in range(50)]
        first = [next(stream) for stream in streams]
        guest.repeat_rounds(play, 1)
        second = [next(stream) for stream in streams]
    assert (first, second) == (first[:1] * 50, second[:1] * 50)
    assert (first[0] != second[0], built) == (True, [0, 1])
    wait_until(lambda: not arcade.app.extensions["afterglow.feeds"], what="the feed to end")


def test_a_late_watcher_gets_the_time_of_its_own_event(arcade, guest):
    guest.deal("simon", wall=arcade.add_wall())
    with closing(guest.events(WALL)) as early, closing(guest.events(WALL)) as late:
        first = next(early)
        guest.wait(700)
        assert next(late) == first | {"now_ms": first["now_ms"] + 700}
