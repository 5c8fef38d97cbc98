import json
from io import BytesIO

import pytest

from hardware_bridge.client.stream import MAX_EVENT_BYTES, StreamError, parse_schedule, read_events


def test_only_whole_unnamed_events_count():
    stream = b": beat\n\nretry: 5\n\nevent: other\ndata: 1\n\ndata: [2,\r\ndata:3]\r\n\r\ndata: 4\n"
    assert [data.split() for data in read_events(BytesIO(stream))] == [[b"[2,", b"3]"]]


def test_an_endless_event_is_refused():
    with pytest.raises(StreamError, match="over 1,000,000 bytes"):
        list(read_events(BytesIO(b"data: 12345678\n" * (MAX_EVENT_BYTES // 8))))


@pytest.mark.parametrize(
    "frame",
    [
        '{"at_ms": 0, "rows": [1, 2]}',
        '{"at_ms": 0, "rows": [1, 2, 256]}',
        '{"at_ms": 0, "rows": 3}',
        '{"at_ms": 0, "rows": "abc"}',
        '{"at_ms": NaN, "rows": [1, 2, 3]}',
        '{"at_ms": "soon", "rows": [1, 2, 3]}',
        '{"rows": [1, 2, 3]}',
        "{",
    ],
)
def test_a_malformed_frame_never_reaches_the_line(frame):
    with pytest.raises(StreamError):
        parse_schedule(f'{{"now_ms": 0, "frames": [{frame}]}}'.encode(), 0)


@pytest.mark.parametrize("colours", [["#ffffff"] * 23, ["red"] * 24, [7] * 24, 7])
def test_malformed_colours_are_refused(colours):
    with pytest.raises(StreamError):
        parse_schedule(json.dumps({"now_ms": 0, "frames": [], "colours": colours}).encode(), 0)
