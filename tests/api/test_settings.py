import re
import tempfile

import pytest

from app.core.setting_values import SetupError
from app.core.settings import Settings, list_warnings, read_settings
from app.db.engine import parse_url
from tests.support.arcade import run_command
from tests.support.clients import PASSWORD


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATA_DIR", "/dev/null/afterglow"),
        ("DATABASE_URL", "mysql://somewhere"),
        ("DATABASE_URL", "postgresql://db.invalid:port/arcade"),
        ("DATABASE_URL", "postgresql://a.invalid:1,b.invalid:port/arcade"),
        ("SECRET_KEY", "short"),
        ("PUBLIC_URL", "arcade.example"),
        ("PUBLIC_URL", "https://school.example/my arcade"),
        ("PUBLIC_URL", "https://school.example/a/../b"),
        ("PUBLIC_URL", "https://school.example//arcade"),
        ("FRAME_ANCESTORS", "https://a.example; script-src *"),
        ("FRAME_ANCESTORS", "https://a.example/page"),
        ("LIMITS", "SIGN_UPS=5"),
        ("LIMITS", "SIGN_UPS_PER_ADDRESS"),
        ("LIMITS", "SIGN_UPS_PER_ADDRESS=0"),
        ("LIMITS", "SIGN_UPS_PER_ADDRESS=5,000"),
        ("PROXIES", "yes"),
        ("TIMEZONE", "Pacific Time"),
        ("TIMEZONE", "America"),
        ("TIMEZONE", "../etc/passwd"),
        ("RATE_LIMITS", "sometimes"),
        ("PICTURE_URL_ALLOW", "my network"),
        ("GOOGLE_FONTS", "please"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    environment = {"AFTERGLOW_DATA_DIR": str(tmp_path), f"AFTERGLOW_{name}": value}
    assert f"AFTERGLOW_{name}" in run_command(environment, "check", status=1).output


def test_check_warns_of_a_misspelt_setting(tmp_path):
    environment = {"AFTERGLOW_DATA_DIR": str(tmp_path), "AFTERGLOW_PROXY": "1"}
    assert "no setting AFTERGLOW_PROXY" in run_command(environment, "check").stdout


@pytest.mark.parametrize(
    "password", ["p@hunter2", "p@hunter2/x", "p@hunter2?x", "p@hunter2:x", "p@x=hunter2"]
)
def test_a_raw_at_sign_in_a_password_is_explained_and_never_shown(password):
    environment = {"AFTERGLOW_DATABASE_URL": f"postgresql://arcade:{password}@127.0.0.1:1/arcade"}
    output = run_command(environment, "check", status=1).output
    assert ("%40" in output, "hunter2" in output) == (True, False)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("me@org:a%40b,c@db/x", ("me@org", "a@b,c", "db", {})),
        ("me:a,b/c@db/x", ("me", "a,b/c", "db", {})),
        (
            "me:p@a,[::1]:6/x",
            (
                "me",
                "p",
                None,
                {"host": "a,::1", "port": "5432,6", "target_session_attrs": "read-write"},
            ),
        ),
    ],
)
def test_database_urls_are_read_as_libpq_reads_them(rest, expected):
    url = parse_url(read_settings({"AFTERGLOW_DATABASE_URL": f"postgres://{rest}"}).engine_url)
    assert (url.username, url.password, url.host, dict(url.query), url.database) == (*expected, "x")


def test_a_backup_into_a_closed_folder_names_the_folder_and_the_cause(
    arcade, ada, tmp_path, monkeypatch
):
    arcade.command("backup", tmp_path / "allowed.backup")
    allowed = tempfile.TemporaryFile

    def refuse(dir):  # The tests may run as root, to whom no folder is closed.
        if dir == tmp_path:
            raise PermissionError(13, "Permission denied")
        return allowed(dir=dir)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    output = arcade.command("backup", "site.backup", status=1).output
    assert f"cannot write to {tmp_path}: Permission denied" in output


def test_one_limit_can_be_changed_while_the_others_hold(open_arcade):
    arcade = open_arcade(
        limits="sign_ups_per_address = 1, FAILED_LOG_INS_PER_NAME=12 MAX_PLAYS_PER_GUEST=1"
    )
    arcade.member("Ada")
    guest = arcade.guest()
    assert guest.post("/accounts", {"username": "Bo", "password": PASSWORD}).status == 429
    assert [guest.log_in("Ada", "wrong").status for _ in range(13)] == [401] * 12 + [429]
    assert [guest.post("/plays", {"game": "simon"}).status for _ in range(2)] == [201, 429]


def test_only_the_named_sites_may_embed_the_pages(open_arcade):
    def ancestors(arcade):
        policy = arcade.guest().web.get("/leaderboard").headers["Content-Security-Policy"]
        return policy.partition("frame-ancestors ")[2]

    assert ancestors(open_arcade()) == "'none'"
    named = open_arcade(frame_ancestors="https://board.example:8443/, *.school.example self")
    assert ancestors(named) == "https://board.example:8443 *.school.example 'self'"


@pytest.mark.parametrize("prefix", ["/Games/arcade", "/play"])
@pytest.mark.parametrize("is_stripped", [True, False])
def test_under_a_path_every_link_and_cookie_stays_under_it(open_arcade, prefix, is_stripped):
    guest = open_arcade(public_url=f"http://LOCALHOST{prefix}/").guest()

    def open_page(path, method="GET", **options):
        assert f"{path}/".startswith(f"{prefix}/")
        sent = path.removeprefix(prefix) if is_stripped else path
        cookies = "; ".join(f"{each.key}={each.value}" for each in jar._cookies.values())
        answer = guest.web.application.test_client(use_cookies=False).open(
            sent or "/",
            method=method,
            headers={"Cookie": cookies, "Origin": "http://localhost"},
            **options,
        )
        jar._update_cookies_from_response("localhost", path, answer.headers.getlist("Set-Cookie"))
        assert answer.status_code < 400, path
        return answer

    jar = guest.web
    play = open_page(f"{prefix}/api/v1/plays", "POST", json={"game": "simon"}).json
    moves = {"turn": 0, "moves": [{"press": play["view"]["sequence"][0]}]}
    open_page(f"{prefix}/api/v1/plays/{play['id']}/moves", "POST", json=moves)
    open_page(f"{prefix}/api/v1/plays/{play['id']}/leave", "POST")
    token = re.search(r'name="csrf_token" value="([^"]+)"', open_page(f"{prefix}/signup").text)[1]
    form = {"username": "Ada", "password": PASSWORD, "csrf_token": token, "claim": "yes"}
    found = [open_page(f"{prefix}/signup", "POST", data=form).location, prefix]
    for path in found:
        answer = open_page(path)
        text = answer.text if answer.mimetype == "text/html" else ""
        assert not answer.location or answer.location.startswith(prefix)
        found += set(re.findall(r'(?:href|src)="([^"#?]+)', text)) - set(found)
        assert all(each.startswith(prefix) for each in re.findall(r'action="([^"]+)', text))
    assert {f"{prefix}/play/4096", f"{prefix}/replay/simon/{play['id']}"} < set(found)
    assert {cookie.path for cookie in jar._cookies.values()} == {prefix}


@pytest.mark.parametrize("quote", ['"', "'"])
def test_quotes_around_a_setting_are_dropped(tmp_path, monkeypatch, quote):
    monkeypatch.chdir(tmp_path)
    given = {"DATA_DIR": tmp_path / "data", "PROXIES": 1, "PUBLIC_URL": "", "BACKUP_DIR": "off"}
    environment = {f"AFTERGLOW_{name}": f"{quote}{value}{quote}" for name, value in given.items()}
    read = read_settings(environment)
    assert (read.data_dir, read.proxies, read.public_url) == (tmp_path / "data", 1, None)
    assert read.backup_folder is None
    misplaced = tmp_path / environment["AFTERGLOW_DATA_DIR"]
    misplaced.mkdir(parents=True)
    (misplaced / "afterglow.sqlite3").touch()
    assert "Move that folder" in run_command(environment, "check", status=1).output


def test_the_limits_on_a_rooms_rounds_and_times_can_be_changed(open_arcade):
    limits = "MIN_ROOM_SECONDS=400,MAX_ROOM_SECONDS=700,MAX_ROUNDS_PER_ROOM=2,ROOM_LIFETIME_DAYS=30"
    host = open_arcade(limits=limits).guest()
    answers = [host.post("/rooms", {"game": "simon", "seconds": each}) for each in (399, 701, 700)]
    assert [each.status for each in answers] == [422, 422, 201]
    assert re.findall(
        r'name="seconds" value="(\d+)"( checked)?', host.web.get("/rooms/new").text
    ) == [("600", " checked")]
    path = f"/rooms/{answers[-1].json['code']}"
    assert host.send("PATCH", path, json={"extra_seconds": 701}).status == 422
    assert all(text in host.web.get(path).text for text in ('data-most="2"', "lasts 30 days after"))
    for number, status in ((2, 200), (3, 422)):
        host.post(f"{path}/end").ok()
        host.wait(29 * 86_400_000)
        assert host.post(f"{path}/rounds", {"round": number}).status == status
    host.wait(2 * 86_400_000)
    assert host.get(path).status == 404


@pytest.mark.parametrize("name", [n for n, each in Settings.model_fields.items() if not each.repr])
def test_a_secret_from_a_file_equals_the_same_one_from_a_variable(tmp_path, name):
    secret, variable = "postgresql://user:password@db.invalid/arcade", f"AFTERGLOW_{name.upper()}"
    (tmp_path / "secret").write_bytes(f"\ufeff{secret}\r\n".encode())
    others = {"AFTERGLOW_DATA_DIR": str(tmp_path)}
    environment = others | {f"{variable}_FILE": str(tmp_path / "secret")}
    settings = read_settings(environment)
    assert settings == read_settings(others | {variable: secret}) != read_settings(others)
    assert not any("no setting" in each for each in list_warnings(settings, environment))
    with pytest.raises(SetupError, match="not both"):
        read_settings(environment | {variable: secret})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b" \n", "the secret alone"),
        (b"hunter2" * 600, "4,096 bytes"),
        ("hunter2".encode("utf-16"), "UTF-8"),
        (b"hunter2", "at least 16"),
    ],
    ids=["missing", "blank", "long", "utf-16", "short"],
)
def test_a_bad_secret_file_is_explained_and_never_shown(tmp_path, content, cause):
    if content:
        (tmp_path / "hunter2").write_bytes(content)
    with pytest.raises(SetupError, match=f"AFTERGLOW_SECRET_KEY_FILE.*{cause}") as refusal:
        read_settings({"AFTERGLOW_SECRET_KEY_FILE": str(tmp_path / "hunter2")})
    assert "hunter2" not in str(refusal.value)
