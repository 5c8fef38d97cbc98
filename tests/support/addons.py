"""Installs games as a host would, but into a folder that only one server reads."""

import itertools
import subprocess
import sys

from tests.support.server import ROOT

CURFEW = ROOT / "examples" / "curfew"
CODE_BLOCK = r"\n\n```\w+\n(.*?)```"


def install(server, *projects):
    """Installs projects with pip, for the server's next start. Returns where they went."""
    folder = server.folder / "packages"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    done = subprocess.run([*pip, "--target", folder, *projects], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    server.environment["PYTHONPATH"] = str(folder)
    return folder


def solve_curfew(lamps):
    """Returns the four switches that put a fresh deal's lamps out."""

    def is_lit_after(flips, cell):
        reaching = [at for at in flips if abs(cell // 3 - at // 3) + abs(cell % 3 - at % 3) <= 1]
        return (lamps[cell] + len(reaching)) % 2

    choices = itertools.combinations(range(9), 4)
    return next(flips for flips in choices if not any(is_lit_after(flips, at) for at in range(9)))
