import io

import pytest
from PIL import Image

from app.core import limits


def photo():
    data = io.BytesIO()
    Image.new("RGB", (300, 200), "teal").save(data, "JPEG")
    return data.getvalue()


def upload(client, data=None):
    return client.post(
        "/pictures", data={"file": (io.BytesIO(photo() if data is None else data), "holiday.txt")}
    )


def test_a_picture_is_a_square_that_only_its_owner_sees_or_uses(arcade, guest, ada):
    picture = upload(guest).ok(201)
    assert Image.open(io.BytesIO(guest.web.get(picture["url"]).data)).size == (200, 200)
    assert (
        ada.web.get(picture["url"]).status_code
        == arcade.guest().web.get(picture["url"]).status_code
        == 404
    )
    assert ada.post("/plays", {"game": "tiles", "picture": picture["id"]}).refusal == (
        422,
        "no_such_picture",
    )
    play = guest.solve(guest.deal("tiles", picture=picture["id"]))
    assert play["picture"] == guest.get(f"/plays/{play['id']}/replay").ok()["picture"] == picture
    assert ada.get(f"/plays/{play['id']}/replay").ok()["picture"] is None
    guest.log_in("Ada").ok()
    assert ada.web.get(picture["url"]).status_code == 200


@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (b"", (422, "not_a_picture")),
        (b"<!doctype html><title>Hello</title>", (422, "web_page")),
        (photo()[:400], (422, "damaged")),
        (bytes(25 * 2**20 + 1), (413, "too_large")),
        (bytes(26 * 2**20), (413, "too_large")),
    ],
    ids=["empty", "page", "cut off", "a byte too large", "far too large"],
)
def test_a_file_that_is_no_use_is_refused_by_its_cause(guest, data, refusal):
    assert upload(guest, data).refusal == refusal


def test_a_request_needs_a_file_or_a_url(guest):
    assert guest.post("/pictures", data={"other": (io.BytesIO(b"x"), "x")}).refusal == (
        422,
        "invalid_field",
    )
    assert guest.post("/pictures", {"url": "my holiday"}).refusal == (422, "not_a_url")


def test_past_an_owners_cap_the_oldest_go_but_never_the_saves(ada, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURES_PER_OWNER", limits.Cap(3))
    pictures = [upload(ada).ok(201)]
    play = ada.deal("tiles", picture=pictures[0]["id"])
    ada.send("PUT", "/saves/tiles", json={"play": play["id"]}).ok()
    for _ in range(3):
        ada.wait(10)
        pictures.append(upload(ada).ok(201))
    assert [ada.web.get(each["url"]).status_code for each in pictures] == [200, 404, 200, 200]


def test_an_address_and_the_site_have_caps_too(arcade, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_PER_ADDRESS", limits.Rate("pictures from here", 1, 60))
    monkeypatch.setattr(limits, "MAX_PICTURES_PER_SITE", limits.Cap(2))
    statuses = [upload(arcade.guest(f"192.0.2.{number}")).status for number in (1, 1, 2, 3)]
    assert statuses == [201, 429, 201, 503]
