import math

import pytest

from hardware_bridge.frames.pattern import PATTERN
from hardware_bridge.frames.protocol import ALL_OFF
from hardware_bridge.frames.schedule import Schedule
from hardware_bridge.outputs.timeline import Timeline

A, B, C = (1, 0, 0), (2, 0, 0), (3, 0, 0)


@pytest.fixture
def timeline():
    """Its clock is 1,000 s behind the server's."""
    timeline = Timeline()
    timeline.replace(Schedule(0, 1000, [(1000, A), (1005, B)]))
    return timeline


def test_frames_fall_due_by_the_local_clock(timeline):
    assert [timeline.rows_at(now) for now in (0, 4.999, 5)] == [A, A, B]


def test_an_event_replaces_the_frames_to_come_and_keeps_the_one_that_shows(timeline):
    timeline.replace(Schedule(1, 1001, [(1009, C)]))
    assert [timeline.rows_at(now) for now in (1, 6, 9)] == [A, A, C]
    assert timeline.next_change(9) == math.inf


def test_a_slow_event_does_not_shift_its_frames(timeline):
    timeline.replace(Schedule(1.08, 1001, [(1002, C)]))
    assert timeline.next_change(1.08) == pytest.approx(2, abs=0.001)


def test_events_that_arrive_in_a_bunch_show_only_the_last(timeline):
    shown = []
    for index, rows in enumerate([B, A, C]):
        received = 4 + index / 100
        timeline.replace(Schedule(received, 1001 + index, [(1001 + index, rows)]))
        shown.append(timeline.rows_at(received))
    assert shown == [None, None, None]
    assert timeline.rows_at(timeline.next_change(4.02)) == C


@pytest.mark.parametrize("step", [-3600, -1, 1, 3600])
def test_it_follows_a_server_whose_clock_is_set(timeline, step):
    for now in (10, 11, 13):
        timeline.replace(Schedule(now, 1000 + step + now, [(1001 + step + now, C)]))
    assert timeline.next_change(13) == pytest.approx(14, abs=0.002)


def test_it_follows_a_clock_that_drifts_all_night(timeline):
    for now in range(10, 40_000, 10):
        server = 1000 + now * (1 - 100e-6)
        timeline.replace(Schedule(now, server, [(server + 1, C)]))
    assert timeline.next_change(now) == pytest.approx(now + 1, abs=0.002)


def test_the_test_pattern_lights_each_lamp_alone_in_reading_order():
    assert [int.from_bytes(rows) for rows in PATTERN[:24]] == [1 << n for n in range(23, -1, -1)]
    assert PATTERN[-1] == ALL_OFF
