"""The daily run and goals, as scenes."""

import secrets

from playwright.sync_api import expect

from tests.support import playing


def daily_run(visitor, server):
    for rounds in (1, 2, 3):
        other = server.client().sign_up(f"Rival {secrets.token_hex(2)}")
        other.score_in_simon(rounds, daily=True)
    api = visitor.api.sign_up(f"Keen {secrets.token_hex(2)}")
    play = api.score_in_simon(6, daily=True)
    expect(visitor.open_play(play)("#result")).to_contain_text("1 of 5, next: KeyBeats")
    yield "daily-card"
    playing.keybeats(api, daily=True)
    playing.tiles(api, daily=True)
    api.leave(api.deal("4096", daily=True))
    expect(visitor.open_play(playing.pipes(api, daily=True))("#result")).to_contain_text("5 of 5")
    yield "daily-summary"
    visitor.open("/daily")
    yield "daily-calendar"
    visitor.open("/profile")(".goals summary").first.click()
    yield "goals"
