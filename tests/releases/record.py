"""Records what later releases are held to: `python -m tests.releases.record VERSION`.

Run it once for a release that changes the schema or the API. Never change a released folder.
"""

import io
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.support import solvers, songs
from tests.support.arcade import Arcade
from tests.support.clients import submit
from tests.support.playing import FINISHERS
from tests.support.rooms import Contest
from tests.support.server import ROOT


def begin_every_game(player, picture):
    saves = [player.repeat_rounds(player.deal(game), 2) for game in ("simon", "keybeats")]
    for play, solve in (
        (player.deal("tiles", picture=picture), solvers.solve_tiles),
        (player.deal("pipes"), solvers.solve_pipes),
    ):
        saves.append(player.move(play, *solve(play["view"])[:3]))
    return [*saves, player.slide(player.deal("4096"), 5)]


def begin_contest(arcade, host, member):
    """Leaves a room in its second round, with an attempt under way."""
    contest = Contest(host, arcade.guest, seconds=86_400)
    contest.try_join(member, "Brave Otter").ok(201)
    contest.do("start")
    contest.score(member, 2)
    contest.do("end")
    arcade.clock.advance(3_000)
    contest.do("rounds", {"round": 2})
    contest.do("start")
    return member.repeat_rounds(contest.deal(member), 1)


def begin_kept_class(arcade, host):
    """Leaves a class with teams after its first round, and returns a member's pass."""
    contest = Contest(host, arcade.guest, scoring="points", teams=2, keep=True)
    member = contest.join("Mei")
    contest.do("start")
    contest.score(member, 2)
    contest.next_round(game="tiles")
    return {"path": contest.path, "pass": contest.passes()["Mei"]["pass"]}


def add_private_player(arcade):
    """Adds a teacher who reads German under a generated name, and has played a song of their own."""
    bo = arcade.member("Bo")
    arcade.command("user", "promote", "--teacher", "Bo")
    submit(bo, "/account", action="visibility", visibility="anonymous")
    bo.web.post("/language", data={"language": "de"})
    bo.slip(bo.repeat_rounds(bo.deal("simon", mode="classic"), 1))
    song = songs.upload(bo).ok(201)["id"]
    return {
        "alias": bo.board("simon", "mode=classic")["me"]["username"],
        "song": song,
        "song_play": songs.run_song(bo, bo.deal("keybeats", mode="song", song=song))["id"],
        "net_play": bo.deal("pipes", mode="net"),
        "class": begin_kept_class(arcade, bo),
    }


def record(folder, scratch):
    arcade = Arcade(scratch / "site")
    ada, guest, key = arcade.member("Ada"), arcade.guest(), arcade.add_wall("library")
    image = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(image, "PNG")
    picture = ada.post("/pictures", data={"file": (io.BytesIO(image.getvalue()), "a.png")}).ok(201)
    facts = {
        "bo": add_private_player(arcade),
        "finished": [finish(ada) for finish in FINISHERS.values()],
        "daily": ada.score_in_simon(2, daily=True),
        "saves": begin_every_game(ada, picture["id"]),
        "room_play": begin_contest(arcade, ada, guest),
        "practice": guest.slide(guest.deal("4096", practice=True), 3)["id"],
        "guest_play": guest.score_in_simon(1),
        "duel": ada.answer_duel(ada.deal("blinks", wall=key), 1),
        "guest_cookie": guest.web.get_cookie("afterglow").value,
        "recovery_code": ada.account["recovery_code"],
        "picture": picture,
        "wall_key": key,
        "now_ms": arcade.clock(),
    }
    arcade.command("user", "promote", "Ada")
    arcade.command("backup", scratch / "backup")
    with closing(sqlite3.connect(scratch / "backup")) as backup:
        backup.execute("DELETE FROM notices")
        (folder / "site.sql").write_text("\n".join(backup.iterdump()) + "\n")
    shutil.copy(ROOT / "docs/adding-a-game.md", folder)
    (folder / "facts.json").write_text(json.dumps(facts) + "\n")
    (folder / "openapi.json").write_text(json.dumps(ada.get("/openapi.json").ok(), indent=1) + "\n")


if __name__ == "__main__":
    target = Path(__file__).parent / sys.argv[1]
    target.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        record(target, Path(temporary))
