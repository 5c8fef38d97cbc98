"""Every page and state, for the checks on accessibility and layout, and for screenshots."""

import re
import secrets
import shutil
import tempfile

from playwright.sync_api import expect

from tests.browser import (
    daily_scenes,
    knockout_scenes,
    report_scenes,
    room_scenes,
    studio_scenes,
    wall_scenes,
)
from tests.pictures.samples import quartered, saved
from tests.support import playing, solvers
from tests.support.clients import PASSWORD
from tests.support.mats import plug_in_gamepad, wake
from tests.support.server import Server
from tests.support.songs import perfect_presses, run_song

SCENES = {}


def scene(function):
    """Registers a scene: a generator that yields a name for each state worth a look."""
    SCENES[function.__name__] = function
    return function


def sign_up(client, name="Player"):
    return client.sign_up(f"{name} {secrets.randbelow(9000) + 1000}")


def result(visitor):
    visitor("#result[open]").wait_for()
    visitor.page.wait_for_timeout(400)


def show_unfinished(visitor):
    visitor.choose("Load Game")
    visitor("#unfinished .preview-stage").last.wait_for()
    visitor.page.wait_for_timeout(400)


@scene
def songs(visitor, server):
    visitor.open("/play/keybeats?mode=song").button("Start").wait_for()
    yield "song-ready"
    visitor.choose("Try a hold")
    visitor("#lesson").wait_for()
    yield "song-lesson"
    visitor.button("Skip").click()
    for button in ("Songs", "Practice", "Delay"):
        visitor.choose(button)
        visitor(f"#{button.lower()}[open]").wait_for()
        visitor.page.wait_for_timeout(400)
        yield f"song-{button.lower()}"
        visitor.press("Escape")
    play = visitor.api.deal("keybeats", mode="song")
    play = run_song(visitor.api, play, perfect_presses(play["view"]["notes"][5:]), waits=False)
    result(visitor.open(f"/play/keybeats?mode=song&play={play['id']}"))
    yield "song-result"
    visitor.open(f"/replay/keybeats/{play['id']}")
    yield "song-replay"
    visitor.open("/leaderboard?game=keybeats&mode=song")(".choices summary").click()
    yield "song-leaderboard"


@scene
def guest_pages(visitor, server):
    for name, path in {
        "home": "/",
        "leaderboard-empty": "/leaderboard?game=pipes&mode=large",
        "login": "/login",
        "recover": "/recover",
        "privacy": "/privacy",
        "not-found": "/nothing",
        "link-gone": "/beat/tiles/gone",
        "keybeats-front": "/keybeats",
        "keybeats-how": "/keybeats/how-to-play",
        "signup": "/signup",
    }.items():
        visitor.open(path)
        yield name
    visitor.fill_in(f"Player {secrets.token_hex(3)}", "Sign up", "password")
    visitor(".error").wait_for()
    yield "signup-error"
    visitor("#password").fill(PASSWORD)
    visitor.button("Sign up").click()
    visitor(".recovery-code").wait_for()
    yield "recovery-code"


@scene
def shared_computer(visitor, server):
    playing.tiles(visitor.api)
    playing.simon(visitor.api)
    visitor.api.slide(visitor.api.deal("4096"), 12)
    for name, path in {
        "home-guest": "/",
        "login-claim": "/login",
        "signup-claim": "/signup",
        "start-afresh": "/start-afresh",
    }.items():
        visitor.open(path)
        yield name


@scene
def games_in_progress(visitor, server):
    api = visitor.api
    for moves, fields in ((60, {}), (9, {"mode": "full-board"}), (25, {"daily": True})):
        api.slide(api.deal("4096", **fields), moves)
    play = api.slide(api.deal("4096"), 40)
    show_unfinished(visitor.open("/play/4096"))
    yield "4096-unfinished"
    visitor("#unfinished [data-part=give-up]").nth(1).click()
    yield "4096-give-up"
    visitor.press("Escape")
    visitor.context.set_offline(True)
    api.slide(play, 3)
    visitor.slide_4096(12, avoid=api.stored_moves(play)[40]["slide"])
    visitor.context.set_offline(False)
    expect(visitor.button("Keep mine")).to_be_enabled()
    yield "4096-conflict"
    visitor.button("Keep mine").click()
    expect(visitor("#occasion")).to_have_text("Practice: no rank")
    yield "4096-practice"
    for mode in ("hard", "easy"):
        play = api.deal("tiles", mode=mode)
        api.move(play, *solvers.solve_tiles(play["view"])[:7])
    show_unfinished(visitor.open("/play/tiles"))
    yield "tiles-unfinished"
    for game, mode in (("keybeats", "single"), ("simon", "strict")):
        api.repeat_rounds(api.deal(game), 2)
        play = api.move(api.repeat_rounds(api.deal(game, mode=mode), 1), *[{"again": True}] * 3)
        show_unfinished(visitor.open(f"/play/{game}"))
        yield f"{game}-unfinished"
    visitor.open_play(play)("#repeat[open]").wait_for()
    yield "simon-no-repeat"


@scene
def member_pages(visitor, server):
    for _ in range(3):
        playing.game4096(sign_up(server.client()))
    api = sign_up(visitor.api)
    for _ in range(3):
        finished = playing.game4096(api)
    playing.tiles(api, daily=True)
    playing.pipes(api)
    api.slide(api.deal("4096"), 12)
    for name, path in {
        "home-returning": "/",
        "leaderboard": "/leaderboard?game=4096&mode=full-board",
        "profile": "/profile",
        "account": "/account",
        "beat": f"/beat/4096/{finished['id']}",
        "replay": f"/replay/4096/{finished['id']}",
    }.items():
        visitor.open(path)
        yield name
    visitor.open_play(playing.game4096(api, rival=finished["id"]))
    result(visitor)
    yield "4096-lost-to-rival"


@scene
def daily_run(visitor, server):
    yield from daily_scenes.daily_run(visitor, server)


@scene
def coach(visitor, server):
    for game in ("tiles", "pipes", "4096"):
        visitor.open(f"/play/{game}").button("Hint").click()
        visitor("#to-practice[open]").wait_for()
        if game == "tiles":
            yield "hint-question"
        visitor.button("Show a hint").click()
        visitor(".hint-mark i").wait_for()
        yield f"{game}-hint"
    result(visitor.open_play(playing.pipes(visitor.api)))
    yield "pipes-card-with-coach"
    visitor.link("Best solution").click()
    expect(visitor("#status")).to_contain_text("none fewer")
    yield "pipes-solution"


@scene
def rivals(visitor, server):
    games = [playing.game4096(visitor.api) for _ in range(7)]
    playing.pipes(visitor.api)
    playing.simon(visitor.api)
    playing.simon(visitor.api)
    challenge = min(games, key=lambda play: play["score"])
    playing.game4096(server.client(), rival=challenge["id"])
    friend = sign_up(server.client(), "Friend")
    play = friend.deal("4096", rival=challenge["id"])
    while play["status"] == "playing" and play["turn"] < 60:
        play = friend.move(play, solvers.next_4096_move(play["view"], depth=2))
    friend.leave(play)
    for name, path in {
        "home-rivals": "/",
        "beat-results": f"/beat/4096/{challenge['id']}",
        "profile-guest": "/profile",
    }.items():
        visitor.open(path)
        yield name


@scene
def simon(visitor, server):
    visitor.open("/play/simon")
    yield "simon-off"
    visitor.open_play(visitor.api.repeat_rounds(visitor.api.deal("simon", mode="strict"), 2))
    visitor.in_phase("listening")
    visitor.page.keyboard.down("QWAS"[visitor.announced_pads()[0]])
    yield "simon-playing"
    visitor.open_play(visitor.api.slip(visitor.stored_play()))
    result(visitor)
    yield "simon-lost"
    play = visitor.api.deal("simon")
    while play["status"] == "playing":
        play = visitor.api.move(play, *({"press": pad} for pad in play["view"]["sequence"]))
    result(visitor.open_play(play))
    yield "simon-won"
    visitor.open_play(visitor.api.repeat_rounds(visitor.api.deal("simon"), 4))
    visitor.button("Power").click()
    result(visitor)
    yield "simon-stopped"
    visitor.open("/play/simon?mode=party").button("Play").click()
    visitor("#party-size[open]").wait_for()
    yield "simon-party-size"
    play = visitor.api.move(visitor.stored_play(), {"players": 8}, {"press": 0}, {"press": 1})
    visitor.open_play(play).in_phase("offered")
    yield "simon-party"
    result(visitor.open_play(visitor.api.move(play, *[{"press": 1}] * 6)))
    yield "simon-party-won"


@scene
def keybeats(visitor, server):
    visitor.open("/play/keybeats?mode=rhythm")
    yield "keybeats-ready"
    visitor("#mode").click()
    visitor.page.wait_for_timeout(400)
    yield "keybeats-modes"
    visitor.button("Close").click()
    visitor("#listen").click()
    visitor("#lesson").wait_for()
    yield "keybeats-lesson"
    visitor.button("Skip").click()
    visitor.in_phase("showing")
    visitor.in_phase("listening")
    visitor.page.keyboard.down("SDFJKL"[visitor.announced_pads()[0]])
    yield "keybeats-playing"
    visitor.choose("Keys")
    yield "keybeats-keys"
    visitor.press("Escape")
    visitor.choose("MIDI")
    expect(visitor("#midi")).to_contain_text("HTTPS")
    yield "keybeats-midi"
    result(visitor.open_play(playing.keybeats(visitor.api)))
    yield "keybeats-lost"


@scene
def own_songs(visitor, server):
    yield from studio_scenes.own_songs(visitor)


@scene
def studio(visitor, server):
    yield from studio_scenes.studio(visitor)


@scene
def tiles(visitor, server):
    visitor.open("/play/tiles?mode=hard")
    yield "tiles-hard"
    visitor("#open-menu").dispatch_event("click")  # A wide window has no such button.
    yield "tiles-menu"
    visitor.press("Escape")
    visitor.choose("Picture")
    visitor.button("Get URL").click()
    visitor("#toast p").wait_for()
    yield "tiles-chooser"
    visitor.open_play(playing.tiles(visitor.api))
    result(visitor)
    yield "tiles-won"


@scene
def pipes(visitor, server):
    visitor.open("/play/pipes?mode=medium")
    moves = solvers.solve_pipes(visitor.stored_play()["view"])
    visitor.turn_pipes(moves[:-3])
    yield "pipes-playing"
    show_unfinished(visitor)
    yield "pipes-unfinished"
    visitor.press("Escape")
    visitor.turn_pipes(moves[-3:])
    result(visitor)
    yield "pipes-won"


@scene
def game4096(visitor, server):
    visitor.open("/play/4096")
    yield "4096-start"
    play = visitor.api.deal("4096")
    for _ in range(270):
        play = visitor.api.move(play, solvers.next_4096_move(play["view"], depth=3))
    visitor.open_play(play)
    visitor.context.set_offline(True)
    visitor.press("ArrowLeft", "ArrowUp", "ArrowRight")
    expect(visitor("#connection")).to_have_text("Reconnecting…")
    yield "4096-offline"
    visitor.context.set_offline(False)


@scene
def blinks(visitor, server):
    visitor.open("/play/blinks")
    yield "blinks-lobby"
    visitor.button("Set up mats").click()
    yield "blinks-mats"
    visitor.button("Done").click()
    visitor.button("Invite a friend").click()
    visitor("#invitation img[src]").wait_for()
    yield "blinks-invite"
    play = visitor.stored_play()
    server.client().post(f"/plays/{play['id']}/seats", {"invite": play["invite"]}).ok()
    expect(visitor("#status")).to_have_text("Go!")
    yield "blinks-one-seat"
    visitor.open_play(visitor.api.deal("blinks"))
    expect(visitor("#status")).to_contain_text("Watch")
    yield "blinks-two-seats"
    visitor.api.leave({"id": visitor.play_id})
    result(visitor)
    yield "blinks-over"


def _with_languages_of(server, folder):
    new = Server(folder, 1, backup_dir="off")
    if (added := server.data_dir / "translations").exists():
        shutil.copytree(added, new.data_dir / "translations")
    return new


@scene
def first_administrator(visitor, server):
    """On a site of its own, since the shared one may have an administrator."""
    with tempfile.TemporaryDirectory() as folder, _with_languages_of(server, folder) as new:
        visitor.page.goto(re.search(r"\S+/setup/\w+", new.log)[0])
        yield "setup"
        visitor("#username").fill("Head")
        visitor("#password").fill(PASSWORD)
        visitor.button("Create the administrator").click()
        visitor("a[href*=done]").click()
        visitor(".findings").wait_for()
        yield "admin-overview-new"
        with visitor.page.expect_download() as download:
            visitor.button("Download a backup").click()
        assert download.value.path().read_bytes().startswith(b"SQLite")


@scene
def administration(visitor, server):
    pupil = sign_up(server.client(), "Maximiliana Wimbush")
    play = pupil.score_in_simon(2)
    server.command("user", "promote", sign_up(visitor.api, "Head").account["username"])
    visitor.open("/account").link("Administration").click()
    visitor(".numbers summary").click()
    yield "admin-overview"
    visitor.link("Players").click()
    visitor.page.get_by_role("searchbox").wait_for()
    yield "admin-players"
    visitor.page.get_by_role("link", name=pupil.account["username"]).click()
    visitor("summary").first.click()
    visitor.button("Reset now").click()
    visitor(".recovery-code").wait_for()
    visitor("main summary").last.click()
    yield "admin-player"
    visitor.link("Names").click()
    visitor("#blocked-words").fill("stinky, poopface")
    visitor.button("Block").click()
    visitor.button("Remove stinky").wait_for()
    yield "admin-names"
    visitor.open("/admin/players/delete")("#names").fill(f"{pupil.account['username']}\nNobody")
    visitor.button("Preview").click()
    visitor("#preview").wait_for()
    yield "admin-delete-many"
    visitor.open("/admin/access")("#label").fill("Class 5b")
    visitor.button("Make a link").click()
    visitor(".link").first.wait_for()
    pupil.post("/pictures", files={"file": saved(quartered())}).ok(201)
    for section in ("access", "log", "pictures"):
        visitor.open(f"/admin/{section}")
        yield f"admin-{section}"
    visitor.open(f"/replay/simon/{play['id']}")
    yield "admin-replay"


@scene
def administration_of_rooms_and_walls(visitor, server):
    server.command("user", "promote", sign_up(visitor.api, "Head").account["username"])
    code = server.client().post("/rooms", {"game": "tiles", "seconds": 300}).ok(201)["code"]
    for nickname in ("Brave Otter", "Maximiliana Wimbush"):
        server.client().post(f"/rooms/{code}/members", {"nickname": nickname}).ok(201)
    visitor.open("/admin/rooms")
    yield "admin-rooms"
    visitor.open(f"/admin/rooms/{code}")
    yield "admin-room"
    name = f"hall-{secrets.token_hex(2)}"
    visitor.open("/admin/walls")("#name").fill(name)
    visitor.button("Add").click()
    key = visitor(".recovery-code").text_content()
    yield "admin-wall-key"
    server.client().post(f"/walls/{name}/queue", {"code": key, "nickname": "Brave Otter"}).ok()
    visitor.button("Pause").click()
    visitor.button("Resume").wait_for()
    yield "admin-wall"
    visitor.open("/admin/walls")
    yield "admin-walls"


@scene
def wall(visitor, server):
    yield from wall_scenes.screen(visitor, server)


@scene
def wall_phone(visitor, server):
    yield from wall_scenes.phone(visitor, server)


@scene
def wall_turns(visitor, server):
    yield from wall_scenes.turns(visitor, server)


@scene
def wall_matrix(visitor, server):
    yield from wall_scenes.matrix(visitor, server)


scene(room_scenes.hosting_a_room)
scene(room_scenes.playing_in_a_room)
scene(room_scenes.games_night)
scene(report_scenes.teaching_from_a_report)
scene(knockout_scenes.a_knockout)


@scene
def gamepad(visitor, server):
    pad = plug_in_gamepad(visitor, "/")
    pad.step("right")
    yield "gamepad-home"
    wake(visitor.open("/play/pipes"), pad)
    pad.step("a", "right", "a", "down", "a")
    yield "gamepad-pipes"
    wake(visitor.open("/play/4096"), pad)
    pad.step("right", "select")
    yield "gamepad-anew"
    for game in ("simon", "keybeats"):
        wake(visitor.open(f"/play/{game}"), pad)
        yield f"gamepad-{game}"
