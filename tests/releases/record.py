"""Records what later releases are held to: `python -m tests.releases.record VERSION`.

Run it once for a release that changes the schema or the API. Never change a released folder.
"""

import io
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.support import solvers
from tests.support.arcade import Arcade
from tests.support.playing import FINISHERS
from tests.support.rooms import Contest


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


def record(folder, scratch):
    arcade = Arcade(scratch / "site")
    ada, guest, key = arcade.member("Ada"), arcade.guest(), arcade.add_wall("library")
    image = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(image, "PNG")
    picture = ada.post("/pictures", data={"file": (io.BytesIO(image.getvalue()), "a.png")}).ok(201)
    facts = {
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
    (folder / "facts.json").write_text(json.dumps(facts) + "\n")
    (folder / "openapi.json").write_text(json.dumps(ada.get("/openapi.json").ok(), indent=1) + "\n")


if __name__ == "__main__":
    target = Path(__file__).parent / sys.argv[1]
    target.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        record(target, Path(temporary))
