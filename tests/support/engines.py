"""Drives WebKit and Firefox, as Debian packages them. Each gets a fresh profile."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import websocket
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from tests.support.server import free_port, wait_until

WEBDRIVER_KEYS = {
    "ArrowUp": Keys.UP,
    "ArrowLeft": Keys.LEFT,
    "ArrowDown": Keys.DOWN,
    "ArrowRight": Keys.RIGHT,
    "Enter": Keys.RETURN,
}
UNTIL_LISTENING = """(() => {
  const { phase } = document.querySelector("[data-phase]").dataset;
  if (phase === "ready" || phase === "offered") document.querySelector("#start, #listen").click();
  return phase === "listening";
})()"""
# No name resolves, and each service that would call home is off too.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


class WebKit:
    """WebKitGTK's MiniBrowser, which has no updates, telemetry or other traffic of its own."""

    def __init__(self, driver):
        self._driver = driver

    def open(self, url):
        self._driver.get(url)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def press(self, key):
        ActionChains(self._driver).send_keys(WEBDRIVER_KEYS.get(key, key)).perform()


class Firefox:
    """Firefox over WebDriver BiDi, which it speaks itself. Debian has no geckodriver."""

    def __init__(self, connection):
        self._socket, self._ids = connection, itertools.count(1)
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        target = {"context": self._tab}
        done = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def press(self, key):
        strokes = [
            {"type": kind, "value": WEBDRIVER_KEYS.get(key, key)} for kind in ("keyDown", "keyUp")
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self._send("input.performActions", context=self._tab, actions=[keyboard])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def webkit(folder):
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", _find("WebKitWebDriver"), f"--port={port}"]
    with _running(command, folder, port):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
            yield WebKit(driver)


@contextmanager
def firefox(folder):
    port, profile = free_port(), folder / "profile"
    profile.mkdir()
    lines = (
        f'user_pref("{name}", {json.dumps(value)});\n'
        for name, value in FIREFOX_PREFERENCES.items()
    )
    (profile / "user.js").write_text("".join(lines))
    options = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with _running([_find("firefox-esr"), *options], folder, port):
        wait_until(lambda: "BiDi listening" in (folder / "browser.log").read_text(), 60, "Firefox")
        address = f"ws://127.0.0.1:{port}/session"
        with closing(websocket.create_connection(address, 60, suppress_origin=True)) as connection:
            yield Firefox(connection)


def _find(program):
    path = shutil.which(program)
    assert path, f"No {program}. On Debian: apt install webkit2gtk-driver xvfb xauth firefox-esr"
    return path


@contextmanager
def _running(command, folder, port):
    """Runs a program with a home of its own and no proxy, from when it listens on `port`."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "MOZ_CRASHREPORTER_DISABLE": "1",
        "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",  # Or Firefox ignores `services.settings.server`.
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
    }
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        wait_until(lambda: _is_listening(port), 60, command[0])
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
