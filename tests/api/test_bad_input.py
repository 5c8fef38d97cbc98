import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import GAMES

PRESS = '{"press": 0}'
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=5)
    | st.just("up"),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=5,
)
move_fields = st.sampled_from(["press", "slide", "rotate", "step", "undo", "again", "at_ms", "x"])


@pytest.mark.parametrize(
    ("body", "status", "code", "named"),
    [
        ("", 400, "malformed_json", "not JSON"),
        ('{"turn": 0,', 400, "malformed_json", "character 11"),
        (b'{"turn": "\xff"}', 400, "malformed_json", "UTF-8"),
        ('{"turn": NaN}', 400, "malformed_json", "NaN"),
        ("[]", 422, "invalid_field", "object"),
        ("[" * 20_000, 422, "too_deep", "8 levels"),
        ('{"moves": ' + "[" * 9 + "]" * 9 + "}", 422, "too_deep", "8 levels"),
        ('{"turn": ' + "9" * 5000 + "}", 422, "invalid_field", "too long"),
        ('{"turn": 99999999999999999999, "moves": [{}]}', 422, "invalid_field", "turn"),
        (f'{{"turn": "0", "moves": [{PRESS}]}}', 422, "invalid_field", "turn"),
        (f'{{"turn": false, "moves": [{PRESS}]}}', 422, "invalid_field", "turn"),
        (f'{{"turn": -1, "moves": [{PRESS}]}}', 422, "invalid_field", "turn"),
        ('{"turn": 0, "moves": []}', 422, "invalid_field", "moves"),
        (f'{{"turn": 0, "moves": [{",".join([PRESS] * 101)}]}}', 422, "invalid_field", "100"),
        (f'{{"turn": 0, "moves": [{PRESS}], "score": 9}}', 422, "unknown_field", "score"),
        (f'{{"turn": 0, "moves": [{PRESS}], "seat": 1}}', 422, "unknown_field", "seat"),
        ('{"turn": 0, "moves": [{"press": 4}]}', 422, "invalid_move", "moves.0.press"),
        ('{"turn": 0, "moves": [{"press": true}]}', 422, "invalid_move", "moves.0.press"),
        ('{"turn": 0, "moves": [{"press": 0, "x": 1}]}', 422, "invalid_move", "moves.0.x"),
        ('{"turn": 0, "moves": [{"again": 1}]}', 422, "invalid_move", "again"),
        ('{"turn": 0, "moves": [{"slide": 1}]}', 422, "invalid_move", "press"),
        ('{"turn": 0, "moves": [{"\\ud800": 1}]}', 422, "invalid_field", "surrogate"),
        ('{"x": "' + "x" * 65_536 + '"}', 413, "too_large", "64 kB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_refused_by_its_cause_and_changes_nothing(guest, body, status, code, named):
    play = guest.deal("simon")
    answer = guest.post(f"/plays/{play['id']}/moves", data=body, content_type="application/json")
    assert answer.refusal == (status, code)
    assert named in answer.json["detail"]
    assert guest.read(play) == play


def test_whatever_a_move_holds_it_is_applied_or_refused(open_arcade):
    guest = open_arcade(rate_limits="off").guest()

    @given(
        st.sampled_from(list(GAMES)), st.dictionaries(move_fields, values, min_size=1, max_size=2)
    )
    def check(game, move):
        play = guest.deal(game)
        body = json.dumps({"turn": 0, "moves": [move]} | ({"seat": 1} if game == "blinks" else {}))
        answer = guest.post(
            f"/plays/{play['id']}/moves", data=body, content_type="application/json"
        )
        assert (answer.status, guest.read(play)["turn"]) in {(200, 1), (422, 0), (400, 0)}

    check()


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"game": "chess"}, "game"),
        ({"game": "simon\0"}, "game"),
        ({"game": "simon", "mode": "easy"}, "mode"),
        ({"game": "simon", "picture": "abc"}, "picture"),
        ({"game": "tiles", "picture": "abc"}, "picture"),
        ({"game": "simon", "daily": "yes"}, "daily"),
        ({"game": "blinks", "daily": True}, "daily"),
        ({"game": "simon", "daily": True, "mode": "classic"}, "mode"),
        ({"game": "simon", "wait": True}, "wait"),
        ({"game": "simon", "rival": "abc"}, "rival"),
        ({"game": "simon", "wall": "\udc00"}, "wall"),
    ],
)
def test_a_bad_deal_names_the_field(guest, fields, field):
    answer = guest.post("/plays", fields)
    assert (answer.refusal[0], answer.json["field"]) == (422, field)
    assert guest.get("/plays").ok()["plays"] == []


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/nothing", 404),
        ("/plays/a%00b", 404),
        ("/plays/%ff", 404),
        ("/walls/%00/events", 404),
        ("/leaderboards/chess", 404),
        ("/leaderboards/simon?mode=easy", 422),
        ("/leaderboards/simon?mode=%00", 422),
        ("/leaderboards/simon?period=year", 422),
        ("/leaderboards/simon?page=0", 422),
        ("/leaderboards/simon?page=" + "9" * 30, 422),
        ("/leaderboards/simon?daily=2026-02-30", 422),
        ("/leaderboards/blinks?daily=2026-02-03", 422),
        ("/plays?status=paused", 422),
        ("/plays?game=chess", 422),
        ("/logout", 405),
    ],
)
def test_a_bad_address_gets_a_problem_document(guest, path, status):
    assert guest.get(path).refusal[0] == status


def test_a_body_must_be_called_json(guest):
    assert guest.post("/plays", data='{"game": "simon"}', content_type="text/plain").refusal == (
        415,
        "unsupported_media_type",
    )


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 201),
        ({"Origin": "https://arcade.example", "Sec-Fetch-Site": "same-origin"}, 201),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "http://["}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_writes_from_other_sites_are_turned_away(open_arcade, headers, status):
    guest = open_arcade(public_url="https://arcade.example").guest()
    assert guest.post("/plays", {"game": "simon"}, headers=headers).status == status
    assert guest.get("/games", headers=headers).status == 200


def test_a_large_body_is_refused_also_where_none_is_read(guest):
    play = guest.deal("simon")
    assert guest.post(f"/plays/{play['id']}/leave", data="x" * 65_537).refusal == (413, "too_large")
    assert guest.read(play) == play
