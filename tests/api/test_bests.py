from tests.support import playing


def test_a_guest_has_their_own_bests_by_mode_without_the_daily(arcade):
    guest, other = arcade.guest(), arcade.guest()
    assert guest.get("/games/4096/bests").ok() == {"bests": {}}
    scores = [playing.game4096(guest)["score"] for _ in range(3)]
    playing.tiles(guest, daily=True)
    playing.pipes(other)
    assert guest.get("/games/4096/bests").ok() == {"bests": {"full-board": max(scores)}}
    for client, game in ((guest, "tiles"), (guest, "pipes"), (other, "4096")):
        assert client.get(f"/games/{game}/bests").ok() == {"bests": {}}
    assert guest.get("/games/chess/bests").status == 404
