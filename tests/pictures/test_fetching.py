"""Every name resolves through a table, and every address in it is one of the test's own servers."""

import gzip
import io
import itertools
import socket
import ssl
import subprocess
import threading
import time
from ipaddress import ip_network

import pytest

from app.pictures.fetching import Fetcher
from app.pictures.limits import MAX_BYTES, MAX_REDIRECTS, PictureRefused
from tests.pictures.web import answer, web_site

ALLOWED, PRIVATE = "127.0.0.1", "127.0.0.2"
NAMES = {
    "photos.test": [ALLOWED],
    "other.test": [ALLOWED],
    "intranet.test": [PRIVATE],
    "mixed.test": [PRIVATE, ALLOWED],
}


def resolve(host):
    if host not in NAMES:
        raise socket.gaierror
    return NAMES[host]


def fetch(url, **options):
    file = io.BytesIO()
    Fetcher(**{"allowed": [ip_network(ALLOWED)], "resolve": resolve, **options}).fetch(url, file)
    return file.getvalue()


def refusal(url, **options):
    with pytest.raises(PictureRefused) as caught:
        fetch(url, **options)
    return f"{caught.value.code}: {caught.value}"


@pytest.fixture
def site():
    with web_site(ALLOWED) as site:
        site.url = f"http://photos.test:{site.server_port}"
        site.pages["/cat"] = answer(b"a cat")
        yield site


@pytest.fixture
def intranet(site):
    with web_site(PRIVATE, site.server_port) as intranet:
        yield intranet


def test_a_picture_is_asked_for_under_its_sites_name(site):
    site.pages["/caf%C3%A9%20cat?size=2"] = answer(b"a cat")
    assert fetch(f"  {site.url}/café cat?size=2#top\n") == b"a cat"
    assert site.requests[0].headers["Host"] == f"photos.test:{site.server_port}"


@pytest.mark.parametrize(
    "text",
    ["", "a cat", "ftp://photos.test/cat", "data:image/png,x", "http://", "http://[", "http://a:x"],
)
def test_only_web_addresses_are_urls(text):
    assert refusal(text, allowed=[]).startswith("not_a_url")


def test_a_private_address_is_refused_unless_allowed(site):
    assert refusal(f"{site.url}/cat", allowed=[]).startswith("private_address")
    assert not site.requests


def test_a_redirect_to_a_private_address_is_not_followed(site, intranet):
    site.pages["/go"] = answer(status=302, Location=f"http://intranet.test:{intranet.server_port}/")
    assert refusal(f"{site.url}/go").startswith("private_address")
    assert not intranet.requests


def test_only_the_permitted_addresses_of_a_name_are_tried(site, intranet):
    assert fetch(f"http://mixed.test:{site.server_port}/cat") == b"a cat"
    assert not intranet.requests


def test_a_name_that_changes_its_address_is_reached_at_the_checked_one(site, intranet):
    answers = iter([[ALLOWED], [PRIVATE]])
    assert fetch(f"{site.url}/cat", resolve=lambda host: next(answers)) == b"a cat"


def test_the_next_address_is_tried_when_one_is_down(site):
    allowed = [ip_network(ALLOWED), ip_network(PRIVATE)]
    with socket.socket() as not_listening:
        not_listening.bind((PRIVATE, site.server_port))
        assert fetch(f"http://mixed.test:{site.server_port}/cat", allowed=allowed) == b"a cat"


def test_a_few_redirects_are_followed_and_no_more(site):
    site.pages["/0"] = answer(b"a cat")
    for hop in range(MAX_REDIRECTS + 1):
        site.pages[f"/{hop + 1}"] = answer(status=301, Location=hop)
    assert fetch(f"{site.url}/{MAX_REDIRECTS}") == b"a cat"
    assert "too many times" in refusal(f"{site.url}/{MAX_REDIRECTS + 1}")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (answer(status=404), "status 404"),
        (answer(status=302, Location="ftp://nowhere.test/"), "not a web address"),
        (answer(status=302, Location="http://["), "not reachable"),
        (answer(status=302, Location="http://nowhere.test/"), "no site has that name"),
        (answer(b"half", Content_Length=8), "connection failed"),
        (answer(b"not gzip", Content_Encoding="gzip"), "connection failed"),
        ([b"this is not HTTP"], "connection failed"),
    ],
)
def test_a_failure_names_its_cause(site, page, cause):
    site.pages["/cat"] = page
    assert cause in refusal(f"{site.url}/cat")


@pytest.mark.parametrize("kind", ["declared", "endless", "compressed"])
def test_the_size_limit_holds_while_reading(site, kind):
    site.pages["/cat"] = {
        "declared": lambda: answer(Content_Length=MAX_BYTES + 1),
        "endless": lambda: itertools.chain(answer(), itertools.repeat(bytes(2**20))),
        "compressed": lambda: answer(gzip.compress(bytes(MAX_BYTES + 1)), Content_Encoding="gzip"),
    }[kind]()
    assert refusal(f"{site.url}/cat", seconds=60).startswith("too_large")


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_one_deadline_ends_a_site_that_drips(site, start):
    def drip():
        yield start
        while True:
            time.sleep(0.02)
            yield b"x"

    site.pages["/cat"] = drip()
    assert "took too long" in refusal(f"{site.url}/cat", seconds=0.3)


def test_the_deadline_covers_the_look_up():
    answered = threading.Event()
    stalling = {"resolve": lambda host: answered.wait() and [], "seconds": 0.05}
    assert "took too long" in refusal("http://photos.test/", **stalling)
    answered.set()


def test_https_checks_the_certificate_against_the_name(tmp_path):
    pem = tmp_path / "site.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=photos.test -addext"
    names = "subjectAltName=DNS:photos.test"
    subprocess.run([*command.split(), names, "-keyout", pem, "-out", pem], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    trusting = {"trust": lambda: ssl.create_default_context(cafile=pem)}
    with web_site(ALLOWED, tls=tls) as site:
        site.pages["/"] = answer(b"a cat")
        assert fetch(f"https://photos.test:{site.server_port}", **trusting) == b"a cat"
        assert "certificate" in refusal(f"https://other.test:{site.server_port}", **trusting)
        assert "certificate" in refusal(f"https://photos.test:{site.server_port}")
