"""The Dockerfile's image, as a user that it has never heard of, with only its volume to write to."""

import re
import subprocess

import psutil
import pytest
import requests

from tests.support.clients import PASSWORD
from tests.support.image import AS_ROOT, Image, output
from tests.support.metrics import BEARER, TOKEN, read_samples
from tests.support.server import ROOT, Server

USER = "4321:4321"
DOCKER_KILLS_AFTER_SECONDS = 10


@pytest.fixture
def image(tmp_path):
    image = Image(tmp_path / "image")
    try:
        image.build()
        yield image
    finally:
        image.remove()


def send_form(client, path, action=None, **fields):
    page = client.web.get(client.url + path).text
    token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
    return client.web.post(client.url + (action or path), {"csrf_token": token, **fields})


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_image_serves_takes_commands_stops_and_keeps_its_data(image, tmp_path):
    def inside(*command):
        return image.command_line(command, USER, environment)

    def stop():
        started = psutil.Process(server.process.pid).children(recursive=True)
        master = next(each for each in started if each.name() == "afterglow")
        output(*AS_ROOT, "sh", "-c", f"kill -TERM {master.pid}")
        assert server.process.wait(DOCKER_KILLS_AFTER_SECONDS) == 0

    server = Server(tmp_path)
    environment = {"PORT": server.port, "AFTERGLOW_METRICS_TOKEN_FILE": "/run/secrets/token"}
    (image.secrets / "token").write_text(f"{TOKEN}\n")
    health_check = inside(*image.config["Healthcheck"]["Test"][1:])
    assert image.config["User"] == "1000:1000"
    try:
        server.start(inside(*image.config["Cmd"]))
        output(*health_check)
        head = server.client()
        link = re.search(rf"http://localhost:{server.port}(/setup/\w+)", server.log)[1]
        assert send_form(head, link, username="Head", password=PASSWORD).ok
        head.slide(play := head.deal("4096"), 2)
        with (ROOT / "docs/home.png").open("rb") as picture:
            head.post("/pictures", files={"file": picture}).ok(201)
        samples = read_samples(requests.get(f"{server.url}/metrics", headers=BEARER).text)
        assert samples["afterglow_moves_total"] == 2
        assert "found nothing wrong" in head.web.get(f"{server.url}/admin").text
        assert send_form(head, "/admin", "/admin/backup").content.startswith(b"SQLite")
        assert "Head" in output(*inside("afterglow", "user", "list"))
        output(*inside("python3", "-c", "import psycopg"))
        events = head.events(f"/plays/{play['id']}/events")
        next(events)
        stop()
        assert subprocess.run(health_check, capture_output=True).returncode == 1

        server.start(inside(*image.config["Cmd"]))
        assert head.read(play)["turn"] == 2
        stop()
    finally:
        server.kill()
    assert server.log.count("/setup/") == 1
    assert not re.search("Traceback|Warning|ERROR|Other devices", server.log), server.log
    assert not output(*AS_ROOT, "find", image.root, "-uid", USER.partition(":")[0])
