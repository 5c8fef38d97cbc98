from contextlib import ExitStack, closing

import pytest

from app.core import limits
from tests.games.nim import NIM
from tests.support.rooms import Contest

LIVES = [0x18, 0x18, 0x18]


@pytest.fixture
def key(arcade):
    return arcade.add_wall("library")


@pytest.fixture
def poster(arcade, key):
    return arcade.command("wall", "poster", "library").stdout.split("/")[-1].strip()


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def frames(client, **options):
    with closing(client.events("/walls/library/events", **options)) as events:
        event = next(events)
    return [(frame["at_ms"] - event["now_ms"], frame["rows"]) for frame in event["frames"]]


def visit(client, code):
    return client.post("/walls/library/queue", {"code": code})


def linger(phones, code, seconds):
    for _ in range(seconds):
        phones[0].wait(1000)
        places = [visit(phone, code).ok() for phone in phones]
    return places


def arrive(arcade, code, count):
    phones = [arcade.guest() for _ in range(count)]
    for phone in phones:
        phone.wait(10)
        visit(phone, code).ok()
    return phones


def test_anyone_may_watch_but_only_the_key_puts_a_game_on_a_wall(arcade, key, guest):
    assert guest.post("/plays", {"game": "blinks", "wall": "library"}).refusal == (
        403,
        "wrong_wall_key",
    )
    assert guest.post("/plays", {"game": "tiles", "wall": key}).refusal == (422, "not_for_walls")
    play = guest.deal("blinks", wall=key)
    shown = frames(arcade.guest())
    assert shown[0] == (0, LIVES)
    assert (play["view"]["opens_in_ms"], [255, 255, 255]) in shown
    assert guest.get("/walls/elsewhere/events").refusal == (404, "no_such_wall")


def test_a_stream_follows_each_step(key, guest):
    play = guest.deal("blinks", wall=key)
    guest.wait(play["view"]["opens_in_ms"] + 500)
    with closing(guest.events("/walls/library/events")) as events:
        next(events)
        step = play["view"]["sequence"][0]
        guest.move(play, {"step": step}, seat=1)
        lit = {"up": "581818", "left": "189818", "right": "183818", "down": "181858"}
        assert bytes(next(events)["frames"][0]["rows"]).hex() == lit[step]


def test_an_idle_wall_plays_a_calm_pattern(key, guest):
    shown = frames(guest)
    assert [at_ms for at_ms, _ in shown[:4]] == [0, 1000, 2000, 3000]
    assert len({tuple(rows) for _, rows in shown}) > 3


def test_a_new_key_shuts_out_the_old_key_and_its_codes(arcade, key, guest):
    code = guest.get("/walls/library", headers=bearer(key)).ok()["code"]
    new_key = arcade.command("wall", "rekey", "library").stdout.splitlines()[-1]
    assert (
        guest.get("/walls/library", headers=bearer(key)).status == visit(guest, code).status == 403
    )
    assert guest.get("/walls/library").status == 403
    guest.deal("blinks", wall=new_key)


def test_a_join_code_lasts_a_few_minutes_but_whoever_joined_stays(arcade, key, guest):
    code = guest.get("/walls/library", headers=bearer(key)).ok()["code"]
    assert visit(guest, code).ok()["play"]
    guest.wait(3 * 60_000)
    assert guest.get("/walls/library", headers=bearer(key)).ok()["code"] != code
    (phone,) = arrive(arcade, code, 1)
    phone.wait(25_000)
    visit(phone, code).ok()
    phone.wait(20_000)
    visit(phone, code).ok()
    phone.wait(20_000)
    assert visit(arcade.guest(), code).refusal == (403, "wrong_join_code")


def test_a_poster_works_until_it_is_switched_off(arcade, poster, guest):
    guest.wait(7 * 86_400_000)
    visit(guest, poster).ok()
    arcade.command("wall", "poster", "library", "--off")
    assert visit(guest, poster).status == 403


def test_a_duel_with_lamps_higher_in_the_catalogue_does_not_take_the_walls(games, poster, guest):
    built_in = games.copy()
    games.clear()
    games.update({"nim": NIM, **built_in})
    for path in ("/walls/library", f"/walls/library/join/{poster}"):
        assert 'data-game="blinks"' in guest.web.get(path).text
    assert guest.read({"id": visit(guest, poster).ok()["play"]})["game"] == "blinks"


def test_phones_take_the_seats_and_the_rest_queue_in_order(arcade, poster):
    phones = arrive(arcade, poster, 4)
    places = linger(phones, poster, 1)
    assert [place["place"] for place in places] == [None, None, 1, 2]
    play = phones[1].read({"id": places[0]["play"]})
    assert (play["seats"], play["invite"], play["view"]["phase"]) == ([2], None, "playing")
    phones[0].send("DELETE", "/walls/library/queue").ok(204)
    assert [(each["play"], each["place"]) for each in linger(phones[2:], poster, 1)] == [
        (play["id"], None),
        (None, 1),
    ]


def test_with_a_queue_the_winner_stays_on_and_the_loser_goes_to_the_back(arcade, poster):
    phones = arrive(arcade, poster, 4)
    play = {"id": visit(phones[0], poster).ok()["play"]}
    for _ in range(3):
        phones[1].answer_duel(phones[0].answer_duel(play, 1, right=False), 2)
        linger(phones, poster, 1)
    places = linger(phones, poster, 8)
    assert [place["place"] for place in places] == [2, None, None, 1]
    assert places[1]["play"] == places[2]["play"] != play["id"]
    assert phones[0].post(f"/plays/{play['id']}/rematch").ok()["next_play"] == places[1]["play"]
    arcade.command("verify")


def lose_lives(phones, code, count):
    """The first phone slips `count` times. The second answers all but the last of those rounds."""
    play = {"id": visit(phones[0], code).ok()["play"]}
    for number in range(count):
        if number:
            phones[1].answer_duel(play, 2)
        phones[0].answer_duel(play, 1, right=False)
        linger(phones, code, 1)
    return play


def test_a_winner_who_leaves_in_the_result_pause_is_not_seated_again(arcade, poster):
    phones = arrive(arcade, poster, 3)
    phones[1].answer_duel(lose_lives(phones, poster, 3), 2)
    phones[1].send("DELETE", "/walls/library/queue").ok(204)
    places = linger([phones[0], phones[2]], poster, 9)
    assert places[0]["play"] == places[1]["play"] is not None
    assert phones[1].get(f"/plays/{places[0]['play']}").status == 404


@pytest.mark.parametrize(("slips", "winner"), [(3, 2), (1, None)])
def test_the_next_phone_never_takes_over_a_half_played_match(arcade, poster, slips, winner):
    phones = arrive(arcade, poster, 3)
    play = lose_lives(phones, poster, slips)
    phones[0].send("DELETE", "/walls/library/queue").ok(204)
    places = linger(phones[1:], poster, 9 if winner else 1)
    fresh = phones[2].read({"id": places[1]["play"]})
    assert (fresh["view"]["lives"], fresh["on_wall"]) == ([3, 3], True)
    assert (places[0]["play"], phones[1].read(play)["winner"]) == (fresh["id"], winner)


@pytest.mark.parametrize("interruption", ["outage", "log-in"])
def test_a_phone_keeps_its_place_through_an_outage_or_a_log_in(arcade, ada, poster, interruption):
    phones = arrive(arcade, poster, 4)
    if interruption == "outage":
        phones[0].wait(35_000)
        arcade.restart(*phones)
    else:
        phones[2].log_in("Ada").ok()
    assert [visit(phone, "").ok()["place"] for phone in reversed(phones)] == [2, 1, None, None]


@pytest.mark.parametrize(("seconds", "is_kept"), [(170, True), (190, False)])
def test_a_locked_phone_keeps_its_place_until_three_minutes_after_its_call(
    key, ada, arcade, poster, seconds, is_kept
):
    simon = ada.deal("simon", wall=key)
    silent, other = arrive(arcade, poster, 2)
    for _ in range(30):
        ada.wait(10_000)
        simon = ada.move(simon, {"again": True})  # This keeps the wall busy.
        behind = visit(other, "").ok()
    assert (behind["place"], behind["waiting"]) == (1, 1)
    for _ in range(6 + seconds // 10):  # Simon leaves the wall after a minute.
        ada.wait(10_000)
        assert visit(other, "").ok()["waiting"] <= 1
    assert bool(visit(silent, "").json.get("play")) == is_kept


def test_the_player_of_a_solo_game_on_the_wall_queues_like_anybody(key, poster, ada):
    ada.deal("simon", wall=key)
    assert visit(ada, poster).ok() == {"play": None, "place": 1, "waiting": 1}


def step_away(phone):
    return phone.post("/walls/library/queue", {"code": "", "away": True})


def test_a_phone_that_is_away_is_not_seated_and_is_next_when_it_returns(arcade, poster):
    arcade.clock.advance(60_000)  # Just after a start, everybody counts as present.
    phones = arrive(arcade, poster, 5)
    step_away(phones[2]).ok()
    phones[0].send("DELETE", "/walls/library/queue").ok(204)
    assert visit(phones[3], "").ok()["play"]
    assert [visit(phones[at], "").ok()["place"] for at in (2, 4)] == [1, 2]
    assert step_away(phones[0]).refusal == (403, "wrong_join_code")


def test_a_winner_who_is_away_after_the_match_goes_to_the_back(arcade, poster):
    arcade.clock.advance(60_000)
    loser, winner, *others = phones = arrive(arcade, poster, 4)
    winner.answer_duel(lose_lives(phones, poster, 3), 2)
    step_away(winner).ok()
    places = linger([*others, loser], poster, 9)
    assert places[0]["play"] == places[1]["play"] is not None
    assert visit(winner, "").ok() == {"play": None, "place": 2, "waiting": 2, "unseated": "away"}


def test_a_player_who_loses_a_seat_by_being_away_goes_to_the_back(arcade, poster):
    arcade.clock.advance(60_000)
    phones = arrive(arcade, poster, 4)
    step_away(phones[0]).ok()
    assert linger(phones[1:], poster, 14)[1]["play"]
    assert visit(phones[0], "").ok()["place"] == 2


def test_people_who_have_walked_off_lose_their_seats_and_the_wall_calms_down(arcade, poster, guest):
    arrive(arcade, poster, 3)
    assert frames(guest)[0][1] == LIVES
    for _ in range(60):
        guest.wait(1000)
        shown = frames(guest)
    assert len(shown) == 30
    assert visit(guest, poster).ok() | {"play": ""} == {"play": "", "place": None, "waiting": 0}


def test_somebody_who_waits_alone_and_leaves_gives_the_seat_up(arcade, poster, guest):
    arrive(arcade, poster, 1)
    guest.wait(31_000)
    play = guest.read({"id": visit(guest, poster).ok()["play"]})
    assert play["view"]["occupants"].count("person") == 1


def test_a_join_code_takes_the_free_seat_of_the_key_holders_match(key, ada, guest):
    play = ada.deal("blinks", wall=key, wait=True)
    code = ada.get("/walls/library", headers=bearer(key)).ok()["code"]
    assert guest.post(f"/plays/{play['id']}/seats", {"invite": code}).ok()["seats"] == [2]


@pytest.mark.parametrize("game", ["simon", "keybeats"])
def test_a_memory_game_shows_its_round_and_gives_the_wall_up_when_idle(key, guest, game):
    play = guest.repeat_rounds(guest.deal(game, wall=key), 2)
    lit = [tuple(rows) for at_ms, rows in frames(guest) if at_ms > 500 and any(rows)]
    sequence = play["view"]["sequence"]
    assert [lit.index(each) for each in lit] == [sequence.index(pad) for pad in sequence]
    guest.wait(60_000)
    assert len(frames(guest)) == 30
    assert not guest.read(play)["on_wall"]
    assert guest.repeat_rounds(play, 1)["status"] == "playing"


def test_the_key_gets_a_stream_when_all_are_taken(key, guest, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STREAMS_PER_WORKER", limits.Cap(1))
    with closing(guest.events("/walls/library/events")) as taken:
        next(taken)
        assert guest.get("/walls/library/events").refusal == (503, "streams_full")
        assert frames(guest, headers=bearer(key))
    assert frames(guest)


@pytest.mark.parametrize("limit", ["MAX_STREAMS_PER_WORKER", "MAX_STREAMS_PER_ADDRESS"])
def test_a_rooms_host_gets_only_a_few_streams_when_all_are_taken(arcade, key, limit, monkeypatch):
    monkeypatch.setattr(limits, limit, limits.Cap(1))
    monkeypatch.setattr(limits, "SPARE_STREAMS_PER_WORKER", 4)
    rooms = [Contest(arcade.guest(), arcade.guest) for _ in range(2)]
    for _ in range(2):  # The second time shows that closed streams are given back.
        with ExitStack() as streams:
            next(streams.enter_context(closing(arcade.guest().events("/walls/library/events"))))
            for room, spare in zip(rooms, (3, 1), strict=True):
                for _ in range(spare):
                    next(streams.enter_context(closing(room.host.events(f"{room.path}/events"))))
                assert room.host.get(f"{room.path}/events").status in (429, 503)


def test_removing_a_wall_ends_its_streams_and_keeps_its_plays(arcade, key, guest):
    play, events = guest.deal("blinks", wall=key), guest.events("/walls/library/events")
    next(events)
    assert arcade.command("wall", "list").stdout == "library\n"
    arcade.command("wall", "remove", "library")
    assert list(events) == []
    assert guest.read(play)["status"] == "playing"
