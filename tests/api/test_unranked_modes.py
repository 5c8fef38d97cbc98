"""A mode with no rank, which Simon's `party` is, reaches no board, challenge or contest."""


def finish_party(client):
    play = client.deal("simon", mode="party")
    return client.move(play, *({"press": pad} for pad in (2, 2, 0, 1)))


def test_its_score_is_nobodys(ada):
    play = finish_party(ada)
    assert (play["status"], play["score"], play["ranked"]) == ("won", 1, False)
    assert ada.board("simon", "mode=party")["entries"] == []
    assert ada.get("/games/simon/bests").ok() == {"bests": {}}


def test_it_is_no_challenge_and_no_contest(ada):
    rival = {"game": "simon", "rival": finish_party(ada)["id"]}
    assert ada.post("/plays", rival).refusal == (422, "unranked_mode")
    room = {"game": "simon", "mode": "party", "seconds": 300}
    assert ada.post("/rooms", room).refusal == (422, "unranked_mode")


def test_no_page_offers_its_board_a_challenge_or_a_contest(arcade, ada):
    play, browser = finish_party(ada), arcade.app.test_client()
    for path in ("/leaderboard?game=simon", "/leaderboard?game=simon&mode=party", "/rooms/new"):
        page = browser.get(path).text
        assert "Reverse" in page
        assert "Party" not in page
    replay = browser.get(f"/replay/simon/{play['id']}")
    assert (replay.status_code, "Beat this" in replay.text) == (200, False)
    assert browser.get(f"/beat/simon/{play['id']}").status_code == 404
