import pytest

from tests.support.playing import blinks

UP = {"step": "up"}


def take_seat(client, play, **fields):
    return client.post(f"/plays/{play['id']}/seats", {"invite": play["invite"], **fields})


@pytest.fixture
def match(ada, guest):
    """Ada in seat 1, and a guest in seat 2."""
    play = ada.deal("blinks", wait=True)
    take_seat(guest, play).ok()
    return ada.read(play)


def test_each_seat_counts_its_own_turns(guest):
    play = guest.deal("blinks")
    guest.wait(play["view"]["opens_in_ms"])
    step = {"step": play["view"]["sequence"][0]}
    guest.move(play, step, seat=1)
    after = guest.move(play, step, seat=2)
    assert (after["view"]["turns"], after["turn"], after["seats"]) == ([1, 1], 2, [1, 2])
    assert guest.move(play, step, seat=1)["turn"] == 2


def test_a_step_before_the_blink_or_without_a_seat_costs_nothing(guest):
    play = guest.deal("blinks")
    assert guest.try_moves(play, UP, seat=1).refusal == (422, "too_early")
    assert guest.post(f"/plays/{play['id']}/moves", {"turn": 0, "moves": [UP]}).refusal == (
        422,
        "invalid_field",
    )
    assert guest.read(play) == play


def test_the_server_keeps_the_time_and_drops_a_step_for_an_earlier_showing(guest):
    play = guest.deal("blinks")
    guest.wait(play["view"]["opens_in_ms"] + 8000)
    answer = guest.try_moves(play, UP, seat=1, attempt=play["view"]["attempt"])
    assert answer.refusal == (409, "stale_attempt")
    assert answer.json["play"]["view"]["lives"] == [2, 2]


def test_a_deadline_that_passed_while_the_server_was_down_costs_no_life(arcade, guest):
    play = guest.deal("blinks")
    guest.wait(60_000)
    arcade.restart(guest)
    view = guest.read(play)["view"]
    assert (view["lives"], view["sequence"]) == ([3, 3], play["view"]["sequence"])
    assert view["opens_in_ms"] > 0
    arcade.command("verify")


@pytest.mark.parametrize("back_after_blink_ms", [6500, -1000])
def test_any_outage_that_overlaps_a_round_shows_it_again(arcade, guest, back_after_blink_ms):
    play = guest.deal("blinks")
    guest.wait(play["view"]["opens_in_ms"] + back_after_blink_ms)
    arcade.restart(guest)
    guest.wait(100)
    view = guest.read(play)["view"]
    assert view["shows_at_ms"] > view["now_ms"]
    assert guest.answer_duel(guest.answer_duel(play, 1), 2)["view"]["lives"] == [3, 3]
    arcade.command("verify")


def test_an_outage_does_not_end_a_match_that_is_waiting(arcade, guest):
    play = guest.deal("blinks", wait=True)
    guest.wait(10_000)
    arcade.restart(guest)
    assert guest.read(play)["view"]["phase"] == "waiting"


def test_a_player_who_leaves_with_no_life_has_lost(arcade, ada, guest, match):
    for _ in range(2):
        ada.answer_duel(guest.answer_duel(match, 2, right=False), 1)
    guest.answer_duel(match, 2, right=False)
    guest.send("DELETE", f"/plays/{match['id']}/seats/2").ok()
    assert (ada.read(match)["status"], ada.read(match)["winner"]) == ("over", 1)
    ada.wait(8000)
    assert guest.read(match)["next_play"] is None
    arcade.command("verify")


@pytest.mark.parametrize("newcomer", ["person", "house"])
def test_a_newcomer_gets_a_fresh_match(arcade, ada, guest, match, newcomer):
    ada.answer_duel(guest.answer_duel(match, 2, right=False), 1)
    guest.send("DELETE", f"/plays/{match['id']}/seats/2").ok()
    if newcomer == "house":
        fresh = ada.post(f"/plays/{match['id']}/house").ok()
    else:
        fresh = take_seat(arcade.guest(), match).ok()
    assert (fresh["view"]["lives"], fresh["view"]["occupants"]) == ([3, 3], ["person", newcomer])
    assert (ada.read(match)["next_play"], ada.read(fresh)["seats"]) == (fresh["id"], [1])
    assert ada.ranking("blinks") == [("Ada", 3)]


def test_a_rematch_waits_until_both_players_are_there(ada, guest, match):
    for _ in range(3):
        ada.answer_duel(guest.answer_duel(match, 2, right=False), 1)
    ada.wait(8000)
    rematch = {"id": ada.read(match)["next_play"]}
    ada.wait(60_000)
    assert (ada.read(rematch)["view"]["phase"], ada.read(rematch)["view"]["lives"]) == (
        "waiting",
        [3, 3],
    )
    guest.read(match)
    assert (guest.read(rematch)["view"]["phase"], guest.read(rematch)["seats"]) == ("playing", [2])
    guest.send("DELETE", f"/plays/{rematch['id']}/seats/2").ok()
    guest.read(match)
    assert ada.read(rematch)["view"]["phase"] == "waiting"


def test_a_match_waits_for_its_second_player_for_five_minutes(guest):
    play = guest.deal("blinks", wait=True)
    guest.wait(299_999)
    assert (guest.read(play)["view"]["phase"], guest.read(play)["view"]["lives"]) == (
        "waiting",
        [3, 3],
    )
    guest.wait(1)
    assert guest.read(play)["status"] == "over"


def test_an_invite_gives_one_seat_once(arcade, guest, match):
    assert (match["view"]["phase"], match["seats"]) == ("playing", [1])
    assert take_seat(guest, match).ok()["seats"] == [2]
    third = arcade.guest()
    assert take_seat(third, match).refusal == (409, "no_free_seat")
    assert third.get(f"/plays/{match['id']}?invite={match['invite']}").ok()["seats"] == []
    assert guest.try_moves(match, UP, seat=1).refusal == (403, "not_your_seat")
    assert guest.send("DELETE", f"/plays/{match['id']}/seats/1").refusal == (403, "not_your_seat")


def test_each_player_scores_the_longest_sequence_that_they_completed(ada, guest, match):
    play = guest.answer_duel(ada.answer_duel(match, 1), 2)
    guest.answer_duel(ada.answer_duel(play, 1), 2, right=False)
    guest.sign_up("Bo")
    assert (ada.read(match)["score"], guest.read(match)["score"]) == (4, 3)
    assert ada.ranking("blinks") == [("Ada", 4), ("Bo", 3)]


def test_a_guest_who_logs_in_as_the_opponent_keeps_the_better_score(ada, guest, match):
    play = guest.answer_duel(ada.answer_duel(match, 1), 2)
    guest.answer_duel(ada.answer_duel(play, 1, right=False), 2)
    guest.log_in("Ada").ok()
    assert ada.ranking("blinks") == [("Ada", 4)]


def test_a_seat_that_is_given_up_halts_the_match_and_the_last_one_ends_it(ada, guest, match):
    guest.send("DELETE", f"/plays/{match['id']}/seats/2").ok()
    ada.wait(60_000)
    assert (ada.read(match)["view"]["phase"], ada.read(match)["view"]["lives"]) == (
        "waiting",
        [3, 3],
    )
    assert guest.get(f"/plays/{match['id']}").status == 404
    assert ada.send("DELETE", f"/plays/{match['id']}/seats/1").ok()["status"] == "over"


def test_the_house_plays_a_free_seat_and_makes_way_for_a_person(arcade, ada, guest):
    play = ada.deal("blinks", wait=True)
    play = ada.post(f"/plays/{play['id']}/house").ok()
    assert play["view"]["occupants"] == ["person", "house"]
    ada.wait(play["view"]["opens_in_ms"] + 7000)
    assert ada.read(play)["view"]["tries"][1] != "going"
    assert take_seat(guest, play).ok()["view"]["occupants"] == ["person", "person"]
    arcade.command("verify")


def test_a_new_match_starts_by_itself_if_anybody_stepped(guest):
    play = blinks(guest)
    assert (play["status"], play["view"]["winner"], play["next_play"]) == ("over", 1, None)
    guest.wait(8000)
    following = guest.read({"id": guest.read(play)["next_play"]})
    assert (following["status"], following["seats"], following["view"]["lives"]) == (
        "playing",
        [1, 2],
        [3, 3],
    )
    while following["status"] == "playing":
        guest.wait(1000)
        following = guest.read(following)
    guest.wait(9000)
    assert (following["view"]["winner"], guest.read(following)["next_play"]) == (None, None)


def test_both_players_may_ask_for_the_rematch_and_an_old_invite_leads_to_it(
    arcade, ada, guest, match
):
    assert ada.post(f"/plays/{match['id']}/rematch").refusal == (409, "still_playing")
    ada.leave(match)
    first, second = (
        each.post(f"/plays/{match['id']}/rematch").ok()["next_play"] for each in (ada, guest)
    )
    assert first == second
    guest.send("DELETE", f"/plays/{first}/seats/2").ok()
    assert take_seat(arcade.guest(), match).ok()["id"] == first


def test_deleting_an_account_leaves_the_opponent_their_score(arcade, ada, guest, match):
    guest.sign_up("Bo").answer_duel(ada.answer_duel(match, 1), 2)
    arcade.command("user", "delete", "Ada", "--yes")
    assert guest.ranking("blinks") == [("Bo", 3)]
    assert guest.get(f"/plays/{match['id']}/replay").ok()["players"] == [None, "Bo"]


@pytest.mark.parametrize(
    ("public_url", "warns"),
    [(None, True), ("http://127.0.0.1:8000", True), ("http://192.0.2.7:8000", False)],
)
def test_an_invite_to_a_loopback_address_warns_and_names_the_fix(open_arcade, public_url, warns):
    guest = open_arcade(public_url=public_url).guest()
    play = guest.deal("blinks", wait=True)
    link = guest.get(f"/plays/{play['id']}/invite").ok()
    assert (
        link["url"]
        == f"{public_url or 'http://localhost'}/play/blinks?play={play['id']}&invite={play['invite']}"
    )
    assert ("AFTERGLOW_PUBLIC_URL" in (link["warning"] or "")) == warns


def test_an_invited_match_waits_for_a_host_who_is_away_sending_the_link(arcade, guest):
    def set_away(is_away):
        return guest.send("PUT", f"/plays/{play['id']}/presence", {"away": is_away}).ok()["view"]

    play, friend = guest.deal("blinks", wait=True), arcade.guest()
    set_away(True)
    set_away(True)
    friend.post(f"/plays/{play['id']}/seats", {"invite": play["invite"]}).ok()
    arcade.clock.advance(60_000)
    assert friend.read(play)["view"]["phase"] == "waiting"
    third = arcade.guest().post(f"/plays/{play['id']}/seats", {"invite": play["invite"]})
    assert third.status == 409
    view = set_away(False)
    assert (view["phase"], view["lives"]) == ("playing", [3, 3])
    assert set_away(True)["phase"] == "playing"
    arcade.command("verify")


def test_a_score_removed_in_mid_duel_stays_away_and_the_opponents_stays(arcade, ada):
    bo, play = arcade.member("Bo"), ada.deal("blinks", wait=True)
    bo.post(f"/plays/{play['id']}/seats", {"invite": play["invite"]}).ok()
    for round_ in range(3):
        ada.answer_duel(play, 1)
        bo.answer_duel(play, 2)
        if round_ == 0:
            arcade.command("score", "remove", "Ada", play["id"])
    assert ada.ranking("blinks") == [("Bo", 5)]
    arcade.command("verify")
