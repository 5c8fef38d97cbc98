"""Fetching a picture under gunicorn, from a loopback server of the test's own."""

import pytest

from tests.support.server import Server

pytestmark = pytest.mark.slow


def test_a_private_address_is_reached_only_where_the_setting_allows_it(tmp_path, guest, docs_url):
    assert guest.post("/pictures", {"url": f"{docs_url}/home.png"}).refusal == (
        422,
        "private_address",
    )
    with Server(tmp_path / "open", workers=1, picture_url_allow="127.0.0.1/32") as server:
        client = server.client()
        picture = client.post("/pictures", {"url": f"{docs_url}/home.png"}).ok(201)
        assert client.web.get(server.url + picture["url"]).headers["Content-Type"] == "image/webp"
        for path, code in (("/", "web_page"), ("/missing.png", "unreachable")):
            assert client.post("/pictures", {"url": docs_url + path}).refusal == (422, code)
        assert "Traceback" not in server.log
