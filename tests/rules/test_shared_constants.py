"""Timings and limits that the pages and the bridge copy from the server stay equal."""

from string import ascii_lowercase

import pytest

from app.accounts import login, sessions
from app.core import limits
from app.games.blinks import lamps, state, timing
from app.games.game4096 import rules as game4096
from app.games.keybeats import rhythm
from app.games.keybeats import rules as keybeats
from app.games.pipes import rules as pipes
from app.games.simon import rules as simon
from app.games.tiles import rules as tiles
from app.pictures import limits as picture_limits
from app.rules import memory, puzzle
from app.walls import queue
from app.web import api, streams
from hardware_bridge.config.settings import Settings as BridgeSettings
from tests.support.javascript import call_each, read_export

COPIES = {
    "shared/api.js API_PATH": api.PREFIX,
    "shared/moves.js MAX_MOVES_PER_REQUEST": limits.MAX_MOVES_PER_REQUEST,
    "shared/api.js PLAYER_HEADER": login.PLAYER_HEADER,
    "shared/leftovers.js MAX_AGE_MS": sessions.LIFETIME_DAYS * 86_400_000,
    "memory/playback.js WALL_LEAD_MS": memory.WALL_LEAD_MS,
    "memory/upcoming.js FREE_REPEATS": memory.FREE_REPEATS,
    "games/keybeats/predict.js BEAT_MS": rhythm.BEAT_MS,
    "puzzles/par.js SCORE_AT_PAR": puzzle.SCORE_AT_PAR,
    "games/simon/predict.js WINNING_LENGTH": simon.WINNING_LENGTH,
    "games/simon/predict.js GAP_MS": simon.GAP_MS,
    "games/keybeats/predict.js NOTE_MS": keybeats.NOTE_MS,
    "games/keybeats/predict.js GAP_MS": keybeats.GAP_MS,
    "games/keybeats/predict.js LEVEL_POINTS": keybeats.LEVEL_POINTS,
    "games/keybeats/predict.js REST_MS": rhythm.REST_MS,
    "games/keybeats/predict.js WINDOWS_MS": [list(pair) for pair in rhythm.WINDOWS_MS.items()],
    "games/keybeats/predict.js GRADE_POINTS": rhythm.GRADE_POINTS,
    "games/keybeats/predict.js HOLD_POINTS": [list(pair) for pair in rhythm.HOLD_POINTS.items()],
    "games/keybeats/rhythm-attempt.js MAX_TIME_MS": keybeats.MAX_NOTE_TIME_MS,
    "games/blinks/lamps.js LAMP_ON_MS": timing.LIT_MS,
    "mats/directions.js DIRECTIONS": list(state.DIRECTIONS),
    "games/blinks/lamps.js ALL_LAMPS": lamps.ALL_WINDOWS,
    "games/blinks/lamps.js LIFE_LAMPS": sum(
        bottom << 8 * row for bottom in lamps.BOTTOM_LIVES for row in range(state.LIVES)
    ),
    "games/tiles/predict.js LETTERS": ascii_lowercase[
        : max(mode.size for mode in tiles.MODES.values()) ** 2
    ],
    "games/tiles/upload.js MAX_UPLOAD_BYTES": picture_limits.MAX_BYTES,
    "games/tiles/upload.js PICTURE_SIDE": picture_limits.SIDE,
    "games/pipes/predict.js MAX_UNDOS": pipes.UNDOS_KEPT,
    "games/4096/predict.js WINNING_TILE": game4096.WINNING_TILE,
    "games/4096/predict.js SIZE": len(game4096.LINES["left"]),
}


@pytest.mark.parametrize("name", COPIES)
def test_a_pages_constant_equals_the_servers(name):
    assert read_export(*name.split()) == COPIES[name]


def test_simons_tones_last_as_long_on_the_page_as_on_a_wall():
    lengths = range(1, 40)
    on_page = call_each("games/simon/predict.js", "toneMs", [[length] for length in lengths])
    assert on_page == [simon.tone_ms(length) for length in lengths]


def test_each_pad_has_a_key():
    assert len(read_export("games/simon/toy.js", "KEYS")) == simon.PADS
    assert len(read_export("games/keybeats/settings.js", "HOME_ROW")) == keybeats.PADS


def test_a_step_lights_the_same_lamp_on_the_page_as_on_a_wall():
    steps = [(seat, direction) for seat in (1, 2) for direction in state.DIRECTIONS]
    assert call_each("games/blinks/lamps.js", "arrowMask", steps) == [
        lamps.ARROWS[direction] >> lamps.SIDE_SHIFTS[seat - 1] for seat, direction in steps
    ]


def test_the_result_card_names_the_number_of_free_repeats():
    word = ("zero", "one", "two", "three", "four", "five")[memory.FREE_REPEATS]
    reason = read_export("frame/result.js", "UNRANKED_REASONS")["too_many_repeats"]
    assert f"more than {word} times" in reason


def test_a_stream_counts_as_lost_only_after_two_missed_heartbeats():
    assert read_export("shared/stream.js", "MAX_SILENCE_MS") > 2 * streams.HEARTBEAT_MS
    assert BridgeSettings.silence * 1000 > 2 * streams.HEARTBEAT_MS


def test_a_queueing_phone_reports_often_enough_to_keep_its_place():
    poll_ms = read_export("walls/wall-stream.js", "QUEUE_POLL_MS")
    assert queue.SEEN_EVERY_MS + 2 * poll_ms < queue.ABSENT_AFTER_MS
