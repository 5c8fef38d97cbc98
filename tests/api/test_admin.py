"""The pages under /admin, and the log that they share with the commands."""

import re

from sqlalchemy import text

from app.db import db
from app.db.engine import open_engine
from app.db.migrate import migrate
from tests.support.admin import do, logged, page_of
from tests.support.arcade import Arcade
from tests.support.clients import PASSWORD, submit
from tests.support.rooms import Contest

STRICT = "mode=strict"


def sign_up(arcade, name):
    return arcade.guest().post("/accounts", {"username": name, "password": PASSWORD})


def admin_requests(arcade):
    """Every method of every route under /admin, with a real value for each part of its path."""
    for rule in arcade.app.url_map.iter_rules():
        if rule.rule.startswith("/admin"):
            path = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule)
            path = re.sub(r"<[^>]*>", "1", path)
            yield from ((method, path) for method in rule.methods)


def test_every_route_is_closed_to_everyone_else(arcade, ada, admin, guest):
    guest.deal("simon")
    former = arcade.member("Former")
    for command in ("promote", "demote"):
        arcade.command("user", command, "Former")
    requests, before = list(admin_requests(arcade)), logged(arcade)
    assert len(requests) > 30
    for client, status in ((arcade.guest(), 302), (guest, 302), (ada, 403), (former, 403)):
        token = re.search(r'name="csrf_token" value="([^"]+)', client.web.get("/login").text)[1]
        for method, path in requests:
            response = client.web.open(path, method=method, data={"csrf_token": token})
            expected = 403 if method == "OPTIONS" else status
            assert response.status_code == expected, (method, path)
            assert expected == 403 or response.location.startswith("/login")
    for path in (path for method, path in requests if method == "POST"):
        assert admin.web.post(path).status_code == 400, f"{path} takes a form without its token"
    assert logged(arcade) == before
    assert ['href="/admin"' in each.web.get("/account").text for each in (admin, ada)] == [1, 0]


def test_players_are_found_by_any_part_of_the_name(arcade, admin):
    for name in ("Ann", "Joanna", "<b>100%"):
        arcade.member(name)
    arcade.command("user", "ban", "Joanna")

    def found(**query):
        page = admin.web.get("/admin/players", query_string=query).text
        return re.findall(r'"grow"><bdi translate="no">(.*?)</bdi>', page)

    assert found(q="ANN") == ["Ann", "Joanna"]
    assert found(q="%") == ["&lt;b&gt;100%"]
    assert (found(only="banned"), found(only="administrators")) == (["Joanna"], ["Head"])
    assert found(per_page=1, page=2) == ["Joanna"]
    bad = [f"/admin/players{rest}" for rest in ("?q=%00", "?page=0", "/99", f"/{10**20}")]
    assert [admin.web.get(path).status_code for path in bad] == [422, 422, 404, 404]


def stored_names(arcade):
    tables = ("admin_actions", "removed_names")
    with arcade.app.app_context():
        rows = [db.session.execute(text(f"SELECT * FROM {table}")).all() for table in tables]
    return set(re.findall(r"'(?:to )?(Head|Zora|Yuki|Xeno|Wim|Vita)'", str(rows), re.I))


def test_an_account_that_deletes_itself_leaves_none_of_its_names(arcade, admin):
    zora = arcade.member("Zora")
    arcade.command("user", "rename", "Zora", "Yuki")
    arcade.command("user", "promote", "Yuki")
    do(zora, "/admin/access", who_may_host="accounts", sign_ups_open="y")
    do(zora, "/account", action="delete", password=PASSWORD)
    assert stored_names(arcade) == {"Head"}
    assert [sign_up(arcade, name).status for name in ("Zora", "Yuki")] == [409, 201]


def test_an_upgrade_takes_out_the_names_of_deleted_accounts_and_links_the_rest(tmp_path):
    engine = open_engine(f"sqlite:///{tmp_path}/afterglow.sqlite3")
    migrate(engine, target="0010")
    with engine.connect() as connection:
        for statement in (
            "players (username, name_key, created_ms) VALUES ('Yuki', 'yuki', 0)",
            "removed_names VALUES ('zora', 'Zora', 1), ('xeno', 'Xeno', 2), ('wim', 'Wim', 3)",
            "admin_actions (at_ms, actor, action, subject, detail) VALUES "
            "(1, 'Vita', 'renamed', 'Zora', 'to Yuki'), (2, 'Yuki', 'renamed', 'Xeno', 'to Wim'), "
            "(3, NULL, 'deleted', 'Wim', '')",
        ):
            connection.exec_driver_sql(f"INSERT INTO {statement}")
    engine.dispose()
    arcade = Arcade(tmp_path)
    assert stored_names(arcade) == {"Zora", "zora", "Yuki"}
    arcade.command("user", "delete", "Yuki", "--yes")
    assert stored_names(arcade) == set()
    assert {sign_up(arcade, name).status for name in ("Zora", "Yuki", "Xeno", "Wim")} == {409}


def test_a_removed_name_stays_taken_until_it_is_freed(arcade, admin, ada):
    page = page_of(arcade, "Ada")
    assert "is taken" in submit(admin, page, username="HEAD").text
    assert "Renamed to Cy." in do(admin, page, username="Cy")
    assert [sign_up(arcade, name).refusal for name in ("ada", "\u0410da")] == [
        (409, "name_taken")
    ] * 2
    assert "Free Ada" in admin.web.get("/admin/names").text
    assert logged(arcade) == ["Head renamed Ada to Cy"]
    assert "Deleted Cy." in do(admin, f"{page}/delete")
    assert (ada.get("/me").ok()["username"], sign_up(arcade, "Cy").status) == (None, 409)
    assert submit(admin, f"{page}/delete").status_code == 404
    assert sign_up(arcade, "ada").status == 409
    assert "can be taken again" in do(admin, "/admin/names/free", name="Ada")
    arcade.command("user", "free-name", "cy")
    assert [sign_up(arcade, name).status for name in ("Ada", "Cy")] == [201, 201]
    assert "not one of" in arcade.command("user", "free-name", "Cy", status=1).output
    assert logged(arcade) == [
        "Head renamed account 2",
        "Head deleted account 2",
        "Head freed the name of a deleted account",
        "None freed the name of a deleted account",
    ]
    assert "A command freed the name" in admin.web.get("/admin/log").text


def test_a_player_who_deletes_their_own_account_frees_its_name(arcade, ada):
    submit(ada, "/account", action="delete", password=PASSWORD)
    sign_up(arcade, "Ada").ok(201)


def test_a_ban_and_a_new_password(arcade, admin, ada):
    page = page_of(arcade, "Ada")
    for _ in range(2):
        do(admin, f"{page}/ban")
    assert ada.log_in("Ada").refusal == (403, "banned")
    do(admin, f"{page}/unban")
    shown = do(admin, f"{page}/reset-password")
    password = re.search(r'"recovery-code">([a-z]+-[a-z]+-[a-z]+-\d\d)<', shown)[1]
    assert password not in admin.web.get(page).text
    assert [ada.log_in("Ada").status, ada.log_in("Ada", password).status] == [401, 200]
    expected = ["Head banned Ada", "Head unbanned Ada", "Head reset the password of Ada"]
    assert logged(arcade) == expected


def test_only_a_command_locks_an_administrator_out(arcade, admin):
    page = page_of(arcade, "Head")
    for action in ("ban", "reset-password", "delete"):
        assert submit(admin, f"{page}/{action}").status_code == 403
    arcade.command("user", "ban", "Head")
    assert admin.web.get("/admin").status_code == 302


def test_a_score_is_removed_beside_its_replay(arcade, admin, ada):
    ada.score_in_simon(1)
    best = ada.score_in_simon(2)["id"]
    removal = f"{page_of(arcade, 'Ada')}/scores/{best}/remove"
    for page in (page_of(arcade, "Ada"), f"/admin/scores/{best}"):
        text = admin.web.get(page).text
        assert f"/replay/simon/{best}" in text
        assert removal in text
    replays = [each.web.get(f"/replay/simon/{best}").text for each in (admin, ada)]
    assert [f"/admin/scores/{best}" in each for each in replays] == [True, False]
    do(admin, removal)
    assert ada.ranking("simon", STRICT) == [("Ada", 1)]
    assert submit(admin, removal).status_code == 404
    assert logged(arcade) == ["Head removed a score of Ada (2 in Simon)"]


def test_words_are_blocked_and_allowed_and_the_filter_is_turned_off(arcade, admin):
    do(admin, "/admin/names/blocked", words="Banana, (.*\n笨蛋")
    do(admin, "/admin/names/allowed", words="Dick")
    assert [sign_up(arcade, name).status for name in ("b4nanaman", "Dick", "Bo")] == [422, 201, 201]
    assert "Refused" in admin.web.get("/admin/names?name=Bananas").text
    do(admin, "/admin/names/blocked/remove", word="banana")
    sign_up(arcade, "b4nanaman").ok(201)
    too_many = ",".join(f"word{number}" for number in range(500))
    for words, cause in (("x" * 25, "24 characters"), ("a\0b", "invisible"), (too_many, "500")):
        refused = submit(admin, "/admin/names/blocked", words=words)
        assert (refused.status_code, cause in refused.text) == (422, True)
    do(admin, "/admin/names/filter/off")
    sign_up(arcade, "sh1t").ok(201)
    assert len(logged(arcade)) == 4


def test_sign_ups_are_closed_and_opened(arcade, admin, ada, guest):
    assert submit(admin, "/admin/access", who_may_host="cats").status_code == 422
    do(admin, "/admin/access", who_may_host="accounts")
    assert sign_up(arcade, "Bo").refusal == (403, "sign_ups_closed")
    assert "Sign-ups are closed" in guest.web.get("/signup").text
    assert submit(guest, "/signup", username="Bo", password=PASSWORD).status_code == 403
    guest.log_in("Ada").ok()
    do(admin, "/admin/access", who_may_host="accounts", sign_ups_open="y")
    sign_up(arcade, "Bo").ok(201)
    expected = ["Head closed sign-ups", "Head let accounts host rooms", "Head opened sign-ups"]
    assert logged(arcade) == expected


def test_any_room_is_listed_opened_and_deleted(arcade, admin, ada):
    contest = Contest(ada, arcade.guest)
    for nickname in ("Bo", "Cy"):
        contest.join(nickname)
    contest.do("start")
    code, member = contest.read()["code"], contest.read()["standings"][0]
    page = f"/admin/rooms/{code}"
    assert '2 members · Hosted by <bdi translate="no">Ada' in admin.web.get("/admin/rooms").text
    assert '"Cy"' in admin.web.get(f"{page}/results.csv").text
    assert f'<bdi translate="no">{member["nickname"]}' in admin.web.get(page).text
    assert f'<bdi translate="no">{member["nickname"]}' not in do(
        admin, f"{page}/members/{member['id']}/remove"
    )
    do(admin, f"{page}/members/{member['id']}/remove")  # Logged once, however often it is sent.
    do(admin, f"{page}/end")
    assert (contest.read()["status"], contest.read()["members"]) == ("ended", 1)
    assert "no rooms" in do(admin, f"{page}/delete")
    assert (ada.get(contest.path).status, admin.web.get(page).status_code) == (404, 404)
    assert len(logged(arcade)) == 3


def test_a_wall_is_added_operated_and_removed(arcade, admin):
    def state():
        return re.search(r'library</bdi>.*?badge \w+">(.*?)<', admin.web.get(page).text, re.S)[1]

    page = "/admin/walls/library"
    key = re.search(r"#key=(\w+)", do(admin, "/admin/walls", name="library"))[1]
    assert key not in admin.web.get(page).text
    assert submit(admin, "/admin/walls", name="library").status_code == 409
    arcade.guest().post("/walls/library/queue", {"code": key, "nickname": "Bo"}).ok()
    removal = re.search(rf"{page}/people/\d+/remove", admin.web.get(page).text)[0]
    assert "Nobody is playing" in do(admin, removal)
    steps = {"pause": "Paused", "black-out": "Blacked out", "light": "Paused", "resume": "Open"}
    for action, expected in steps.items():
        do(admin, f"{page}/{action}")
        assert state() == expected
    for bad in ({"opens": "18:00"}, {"opens": "25:00", "closes": "1:00"}, {"max_streak": "x"}):
        assert submit(admin, page, **{"max_streak": "5"} | bad).status_code == 422
    assert 'value="5"' not in admin.web.get(page).text
    assert 'value="3"' in do(admin, page, opens="18:00", closes="23:00", max_streak="3")
    assert state() == "Closed"
    rules = {"opens": "18:00", "closes": "23:00", "max_streak": "3", "turn_seconds": "180"}
    assert submit(admin, page, **rules).status_code == 422
    assert 'value="4096" checked' in do(admin, page, **rules, games=["pipes", "4096"])
    assert "/walls/library/poster/" in do(admin, f"{page}/poster/on").replace(page, "")
    assert key not in re.search(r"#key=\w+", do(admin, f"{page}/rekey"))[0]
    assert "No bridge" in admin.web.get("/admin/walls").text
    arcade.command("wall", "remove", "library")
    assert logged(arcade)[-6:] == [
        "Head set the longest streak at library to 3",
        "Head set the opening hours of library to 18:00 until 23:00",
        "Head set the games of library to pipes, 4096",
        "Head made a poster of the wall library",
        "Head replaced the key of the wall library",
        "None removed the wall library",
    ]


def test_its_links_and_forms_stay_under_the_sites_path(open_arcade):
    arcade = open_arcade(public_url="http://localhost/arcade")
    admin = arcade.guest()
    admin.origin = "http://localhost/arcade"
    admin.sign_up("Head")
    arcade.command("user", "promote", "Head")
    arcade.add_wall()
    for page in ("", "/players/1", "/rooms", "/walls", "/walls/library", "/names", "/access"):
        response = admin.web.get(f"/admin{page}", base_url=admin.origin)
        assert response.status_code == 200
        assert re.findall(r'(?:href|action|src)="/(?!arcade/)', response.text) == []


def test_an_administrator_sees_the_replay_of_a_score_in_todays_challenge(arcade, admin, ada, guest):
    play = ada.score_in_simon(2, daily=True)
    page = f"/replay/simon/{play['id']}"
    assert page in admin.web.get(page_of(arcade, "Ada")).text
    assert [each.web.get(page).status_code for each in (admin, guest)] == [200, 404]
    assert admin.get(f"/plays/{play['id']}/replay").ok()["score"] == 2
    unscored = ada.deal("tiles", daily=True)
    assert admin.get(f"/plays/{unscored['id']}/replay").status == 404


def test_no_page_offers_what_is_closed(admin, guest):
    guest.score_in_simon(1)
    pages = ("/", "/join", "/login", "/profile", "/leaderboard", "/play/simon", "/play/4096")

    def offers(client):
        text = "".join(client.web.get(path).text for path in pages)
        return ["/signup" in text, "/rooms/new" in text]

    assert offers(guest) == [True, True]
    do(admin, "/admin/access", who_may_host="administrators")
    assert (offers(guest), offers(admin)) == ([False, False], [False, True])


def test_a_renamed_player_is_told_on_a_page_and_at_log_in(arcade, admin, ada, guest):
    do(admin, page_of(arcade, "Ada"), username="Bea")
    do(admin, page_of(arcade, "Bea"), username="Cy")
    assert guest.log_in("Ada", "not the password").refusal == (401, "wrong_credentials")
    told = guest.log_in("ada")
    assert (told.refusal, "renamed you Cy" in told.json["detail"]) == ((401, "renamed"), True)
    recovery = {"username": "Ada", "password": "a new one, and long", "recovery_code": "wrong"}
    assert guest.post("/recover", recovery).refusal == (401, "wrong_recovery_code")
    recovery["recovery_code"] = ada.account["recovery_code"]
    assert guest.post("/recover", recovery).refusal == (401, "renamed")
    for _ in range(2):
        assert 'has renamed you <b><bdi translate="no">Cy' in ada.web.get("/").text
    assert "has renamed you" not in do(ada, "/account/new-name")
    assert guest.log_in("Ada").refusal == (401, "wrong_credentials")


def test_the_sign_up_page_says_who_sees_a_name_and_how_long_it_may_be(guest):
    page = guest.web.get("/signup").text
    assert "Anybody who can open this site sees your name" in page
    assert "Up to 24 characters.</p>" in page
