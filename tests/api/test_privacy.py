"""Children's data: what others see, what expires, and what an administrator can do about it."""

import io
import re

from PIL import Image
from sqlalchemy import select

from app.core.clock import DAY_MS
from app.models import Player
from tests.support.admin import do, logged, page_of
from tests.support.clients import PASSWORD, submit
from tests.support.rooms import Contest


def usernames(arcade):
    return sorted(arcade.scalars(select(Player.username).where(Player.username.is_not(None))))


def upload(client):
    data = io.BytesIO()
    Image.new("RGB", (90, 90), "teal").save(data, "PNG")
    return client.post("/pictures", data={"file": (io.BytesIO(data.getvalue()), "me.png")})


def test_the_privacy_page_follows_the_settings(arcade, guest):
    page = guest.web.get("/privacy").text
    for said in ("Anybody who can open this site", "pictures that you upload", "stay until you"):
        assert said in page
    changes = {"access": "members", "pictures": "off", "idle_account_days": "200", "log_days": "9"}
    arcade.restart(guest, limits="ROOM_LIFETIME_DAYS=3", google_fonts="on", **changes)
    page = guest.web.get("/privacy").text
    for said in ("Only members", "after 200 days", "for 9 days", "3 days after", "from Google"):
        assert said in page
    assert "picture" not in page


def test_a_private_profile_is_seen_by_its_player_and_administrators_alone(
    arcade, ada, admin, guest
):
    ada.score_in_simon(2)
    do(ada, "/account", action="visibility", visibility="private")
    statuses = [each.web.get("/profile?name=Ada").status_code for each in (ada, admin, guest)]
    assert statuses == [200, 200, 404]
    assert "name=Ada" not in guest.web.get("/leaderboard?game=simon&mode=strict").text
    assert guest.ranking("simon", "mode=strict") == [("Ada", 2)]


def test_a_generated_name_stands_wherever_the_username_did(arcade, guest):
    player = arcade.member("Zebedee")
    play = player.score_in_simon(2)
    player.slip(player.repeat_rounds(player.deal("simon", daily=True), 1))
    guest.score_in_simon(1, rival=play["id"])
    paths = ["/", "/daily", f"/replay/simon/{play['id']}", f"/beat/simon/{play['id']}"]
    paths += [f"/leaderboard{kind}?game=simon&mode=strict" for kind in ("", ".csv")]
    paths += [f"/api/v1/plays/{play['id']}/replay", "/api/v1/plays"]
    paths += ["/api/v1/leaderboards/simon?mode=strict"]
    assert [path for path in paths if "Zebedee" not in guest.web.get(path).text] == []
    for _ in range(2):
        told = do(player, "/account", action="visibility", visibility="anonymous")
    [alias] = arcade.scalars(select(Player.alias).where(Player.alias.is_not(None)))
    assert f"see you as {alias}" in told
    for path in paths:
        assert (alias in (text := guest.web.get(path).text), "Zebedee" in text) == (True, False), (
            path
        )
    taken = arcade.guest().post("/accounts", {"username": alias.upper(), "password": PASSWORD})
    assert taken.refusal == (409, "name_taken")
    do(player, "/account", action="visibility", visibility="public")
    assert guest.ranking("simon", "mode=strict") == [("Zebedee", 2)]


def test_a_log_in_ends_with_the_browser_unless_it_is_kept(arcade, ada):
    def session_cookie(response):
        [cookie] = [each for each in response.headers.getlist("Set-Cookie") if "afterglow=" in each]
        return cookie

    shared, own = arcade.guest(), arcade.guest()
    typed = {"username": "Ada", "password": PASSWORD}
    assert "Max-Age" in session_cookie(submit(own, "/login", keep="y", **typed))
    assert "Max-Age" not in session_cookie(submit(shared, "/login", **typed))
    arcade.clock.advance(DAY_MS)
    assert "Max-Age" not in session_cookie(shared.web.get("/"))
    arcade.clock.advance(2 * DAY_MS + 1)
    assert [each.get("/me").ok()["username"] for each in (shared, own, ada)] == [None, "Ada", "Ada"]
    submit(shared, "/login", **typed)
    fields = {"action": "password", "password": PASSWORD, "new_password": PASSWORD + "!"}
    assert "Max-Age" not in session_cookie(submit(shared, "/account", **fields))


def test_a_teacher_hosts_and_does_nothing_else(arcade, admin, ada):
    room = {"game": "simon", "seconds": 60}
    do(admin, "/admin/access", sign_ups_open="y", who_may_host="teachers")
    assert ada.post("/rooms", room).refusal == (403, "may_not_host")
    do(admin, f"{page_of(arcade, 'Ada')}/make-teacher")
    assert [each.post("/rooms", room).status for each in (ada, admin)] == [201, 201]
    assert ada.web.get(page_of(arcade, "Head")).status_code == 403
    arcade.command("user", "demote", "Ada")
    assert ada.post("/rooms", room).status == 403
    arcade.command("user", "promote", "--teacher", "Ada")
    assert (ada.post("/rooms", room).status, ada.web.get("/admin/log").status_code) == (201, 403)


def test_an_administrator_exports_a_player_and_the_log_says_so(arcade, admin, ada):
    ada.score_in_simon(2)
    exported = submit(admin, f"{page_of(arcade, 'Ada')}/export").json
    assert exported == ada.web.get("/account/export").json
    assert "exported the data of Ada" in logged(arcade)[-1]


def test_many_are_deleted_after_a_preview_but_not_one_who_came_back(arcade, admin):
    players = {name: arcade.member(name) for name in ("Bo", "Cy", "Di", "Host")}
    Contest(players["Host"], arcade.guest, keep=True)
    arcade.clock.advance(100 * DAY_MS)
    players["Di"].get("/me")
    page = submit(admin, "/admin/players/delete", idle_days=90).text
    listed = re.findall(r'name="account" value="(\d+)"( checked)?>\s*<span><bdi.*?>(\w+)', page)
    assert [(name, bool(ticked)) for _, ticked, name in listed] == [
        ("Bo", True),
        ("Cy", True),
        ("Host", False),
    ]
    assert len(usernames(arcade)) == 5
    players["Cy"].get("/me")
    ticked = [each for each, is_ticked, _ in listed if is_ticked] + ["1"]
    for count in (1, 0):
        told = do(admin, "/admin/players/delete", idle_days=90, confirmed="on", account=ticked)
        assert f"Accounts deleted: {count}. The others" in told
    assert usernames(arcade) == ["Cy", "Di", "Head", "Host"]
    assert logged(arcade)[-1].strip() == "Head deleted 1 account"
    arcade.member("Bo")


def test_a_pasted_list_names_whom_it_cannot_delete(arcade, admin, ada):
    page = submit(admin, "/admin/players/delete", names=" ADA\t5b\r\n\r\nHead\r\nNobody").text
    assert "Accounts found: 1" in page
    assert "Head, Nobody" in re.sub(r"</?bdi.*?>", "", page)
    assert submit(admin, "/admin/players/delete").status_code == 422


def test_idle_accounts_and_old_entries_expire_only_as_set(arcade, admin, ada, tmp_path):
    arcade.restart(admin, backup_dir=str(tmp_path / "nightly"))  # PostgreSQL has none by default.
    do(admin, f"{page_of(arcade, 'Ada')}/make-teacher")
    host, regular = arcade.member("Host"), arcade.member("Regular")
    Contest(host, arcade.guest, keep=True)
    arcade.clock.advance(200 * DAY_MS)
    regular.get("/me")
    arcade.command("upkeep", "--now-ms", arcade.clock.now_ms)
    assert len(usernames(arcade)) == 4
    assert logged(arcade) == ["Head made a teacher of Ada"]
    arcade.restart(idle_account_days="180", log_days="30")
    arcade.clock.advance(DAY_MS)
    arcade.command("upkeep", "--now-ms", arcade.clock.now_ms)
    assert usernames(arcade) == ["Head", "Host", "Regular"]
    assert logged(arcade) == ["None deleted 1 account"]


def test_an_administrator_sees_and_removes_a_picture_and_its_game_goes_on(arcade, admin, ada):
    picture = upload(ada).ok(201)
    play, path = ada.deal("tiles", picture=picture["id"]), f"/admin/pictures/{picture['id']}"
    assert path in admin.web.get("/admin/pictures").text
    assert [each.web.get(path).status_code for each in (admin, ada)] == [200, 403]
    for _ in range(2):
        do(admin, f"{path}/remove")
    assert ["removed a picture of Ada" in each for each in logged(arcade)] == [True]
    assert ada.web.get(picture["url"]).status_code == 404
    assert ada.solve(ada.read(play))["status"] == "won"


def test_with_pictures_off_none_is_taken(open_arcade):
    guest = open_arcade(pictures="off").guest()
    assert upload(guest).refusal == (403, "pictures_off")
    assert guest.post("/pictures", {"url": "http://127.0.0.1:1/a.png"}).refusal == (
        403,
        "pictures_off",
    )
    assert guest.deal("tiles", built_in_picture="harbour")["built_in_picture"] == "harbour"
