"""Finds and starts the browser that tests and benchmarks use."""

import os
import shutil
import subprocess
import sys

# A name that Chromium maps to loopback, so that it treats the site as any plain-HTTP one.
LAN_HOST = "arcade.test"
DISABLED_FEATURES = [
    # Each window would start two more renderers, for an address bar that nobody sees.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # Chromium heeds only the last such flag, so these repeat Playwright's own.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "SuppressFullscreenFromUnfocusedView"),
    *("ThirdPartyStoragePartitioning", "AvoidCorsURLLoaderRestartOnRedirect", "MediaRouter"),
    *("LensOverlay", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("AimEnabled", "PreconnectToSearch"),
]
FLAGS = [
    f"--disable-features={','.join(DISABLED_FEATURES)}",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def system_chromium():
    """None leaves the choice to Playwright, which has a browser of its own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """Prefers the shell, which draws no window around a page, and saves two fifths of the work."""
    shell = not os.environ.get("CHROMIUM") and shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(executable_path=shell or system_chromium(), args=FLAGS)


def make_sure_of_browser():
    if system_chromium():
        return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit(
            "The tests need Chromium, and Playwright could not download it. Install it (on Debian: "
            "sudo apt install chromium), or set CHROMIUM to the path of a Chromium or Chrome."
        )


if __name__ == "__main__":
    make_sure_of_browser()
