"""The site behind nginx, with the shipped configuration on loopback ports."""

import io
import os
import re
import resource
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from PIL import Image
from playwright.sync_api import expect

from tests.bridge.rig import lit_wall
from tests.support.chromium import LAN_HOST
from tests.support.duel import other_than
from tests.support.server import ROOT, Server, free_port, wait_until
from tests.support.visitor import ARROWS, Visitor

pytestmark = pytest.mark.slow
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configuration(folder, site, plain_port, port, strips):
    shipped = re.sub(r" *listen \[::\].*\n", "", (ROOT / "deploy/nginx.conf").read_text())
    for theirs, ours in {
        "127.0.0.1:8000": site.bind,
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/arcade.example.org": str(folder),
    }.items():
        assert theirs in shipped
        shipped = shipped.replace(theirs, ours)
    if strips:
        shipped = shipped.replace("proxy_pass", "rewrite ^/arcade/?(.*) /$1 break; proxy_pass")
    return shipped


def install(folder, shipped):
    """Copies Debian's own configuration into `folder`, and follows the manual's recipe there."""
    main = Path("/etc/nginx/nginx.conf").read_text().replace("/etc/nginx/mime", "MIME")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    for theirs, ours in {
        "/run/": f"{folder}/",
        "/var/log/nginx": str(folder),
        "/etc/nginx": str(folder),
        "MIME": "/etc/nginx/mime",
        "user www-data;": "user root;" if os.geteuid() == 0 else "",
        "worker_processes auto;": "worker_processes 1; daemon off;",
        "http {": f"http {{ {paths}",
    }.items():
        assert theirs in main
        main = main.replace(theirs, ours)
    (folder / "nginx.conf").write_text(main)
    for name in ("sites-enabled", "modules-enabled"):
        (folder / name).mkdir()
    (folder / "sites-enabled/afterglow").write_text(shipped)
    for line in re.findall(
        r"^(?:sed|echo) .*worker_.*", (ROOT / "docs/running.md").read_text(), re.M
    ):
        subprocess.run(line.replace("/etc/nginx", str(folder)), shell=True, check=True)


@contextmanager
def behind_nginx(folder, place="at the root", **settings):
    plain_port, port = free_port(), free_port()
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    assert nginx, "This test needs nginx. On Debian: sudo apt install nginx-light"
    certify = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={LAN_HOST} -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    path, strips = "/arcade" * ("path" in place), "strips" in place
    public_url = path and f"https://{LAN_HOST}:{port}{path}"
    with Server(folder, proxies=1, public_url=public_url, **settings) as site:
        install(folder, configuration(folder, site, plain_port, port, strips))
        # systemd starts a service with a soft limit of 1,024 open files.
        command = ["prlimit", "--nofile=1024:", nginx, "-c", folder / "nginx.conf"]
        process = subprocess.Popen([*command, "-e", folder / "error.log"])

        def listens():
            assert process.poll() is None, (folder / "error.log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listens)
            yield SimpleNamespace(
                site=site,
                url=site.url,
                path=path,
                port=port,
                plain_port=plain_port,
                certificate=str(folder / "fullchain.pem"),
            )
        finally:
            process.terminate()
            process.wait()


@pytest.fixture(
    scope="module", params=["at the root", "under a path", "under a path that it strips"]
)
def proxy(request, tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx"), request.param) as proxy:
        yield proxy


def test_a_duel_is_played_over_http2_with_secure_cookies(proxy, browser):
    origin = f"https://{LAN_HOST}:{proxy.port}"
    host, friend = (
        Visitor(browser, proxy, base_url=origin, ignore_https_errors=True) for _ in range(2)
    )
    asked = []
    for player in (host, friend):
        player.page.on("request", lambda request: asked.append(request.url))
    host.open(f"{proxy.path}/play/blinks").button("Invite a friend").click()
    expect(host("#invitation")).to_have_attribute(
        "data-url", re.compile(f"^{origin}{proxy.path}/play")
    )
    friend.open(host("#invitation").get_attribute("data-url"))
    for lives in (2, 1, 0):
        for player in (host, friend):
            expect(player("#status")).to_have_text(re.compile("Go!|Hurry!"))
            sequence = player.stored_play()["view"]["sequence"]
            player.press(
                *(
                    ARROWS[way]
                    for way in (sequence if player is host else [other_than(sequence[0])])
                )
            )
        expect(host.stat("Lives")).to_have_text(f"3 : {lives}")
    expect(host("#result")).to_contain_text("You win!")
    assert (
        host.page.evaluate("performance.getEntriesByType('navigation')[0].nextHopProtocol") == "h2"
    )
    assert [cookie["secure"] for cookie in host.context.cookies()] == [True]
    assert [url for url in asked if not url.startswith((f"{origin}{proxy.path}/", "data:"))] == []
    assert host.errors + friend.errors == []
    host.context.close()
    friend.context.close()


def test_plain_http_is_sent_on_and_large_uploads_reach_the_site(proxy):
    moved = requests.get(f"http://127.0.0.1:{proxy.plain_port}/login", allow_redirects=False)
    assert moved.headers["Location"] == "https://127.0.0.1/login"
    photo = io.BytesIO()
    Image.effect_noise((3000, 3000), 90).save(photo, "PNG")
    url = f"https://127.0.0.1:{proxy.port}{proxy.path}/api/v1/pictures"
    answers = [
        requests.post(url, files={"file": data}, verify=proxy.certificate)
        for data in (photo.getvalue(), bytes(25 * 2**20 + 1))
    ]
    assert (answers[0].status_code, answers[1].json()["code"]) == (201, "too_large")
    assert answers[0].json()["url"].startswith(f"{proxy.path}/api/v1/pictures/")
    assert "/login" not in (proxy.site.folder / "access.log").read_text()


def test_the_bridge_follows_a_wall_through_it(proxy, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", proxy.certificate)
    key = proxy.site.add_wall("hall")
    with lit_wall(tmp_path, f"https://127.0.0.1:{proxy.port}{proxy.path}", "hall") as board:
        requests.post(
            f"{proxy.url}/api/v1/plays", json={"game": "blinks", "wall": key}
        ).raise_for_status()
        board.wait_for("18 18 18")


def test_no_code_reaches_a_log_when_a_request_fails(tmp_path):
    with behind_nginx(tmp_path, workers=1) as proxy:
        proxy.site.stop()
        url = f"https://127.0.0.1:{proxy.port}/walls/hall/join/SECRET"
        asked = {"headers": {"Referer": url}, "verify": proxy.certificate}
        assert requests.get(url, **asked).status_code == 502
        plain = f"http://127.0.0.1:{proxy.plain_port}/join?code=SECRET"
        for address in (url, plain):
            assert requests.post(address, bytes(2**20 + 1), **asked).status_code == 413
    for log in ("error.log", "access.log"):
        assert "SECRET" not in (tmp_path / log).read_text()


def test_it_holds_all_the_streams_that_a_worker_takes(tmp_path):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    one_address = "MAX_STREAMS_PER_ADDRESS=5000"
    with behind_nginx(tmp_path, workers=1, limits=one_address) as proxy, ExitStack() as streams:
        proxy.site.add_wall("hall")
        trust = ssl.create_default_context(cafile=proxy.certificate)

        def status_of(path):
            connection = HTTPSConnection("127.0.0.1", proxy.port, context=trust)
            streams.enter_context(closing(connection)).request("GET", path)
            return streams.enter_context(connection.getresponse()).status

        statuses = [status_of("/api/v1/walls/hall/events") for _ in range(2001)]
        assert statuses == [200] * 2000 + [503]
        assert status_of("/") == 200
