"""`python -m benchmarks [NAME…]` prints a table, and fails if a target is missed."""

import importlib
import resource
import sys
import tempfile
from pathlib import Path

NAMES = (
    "moves",
    "release",
    "crowd",
    "rooms",
    "heavy",
    "admin",
    "pages",
    "boards",
    "deals",
    "hints",
    "bridge",
    "matrix",
    "feel",
    "songs",
)

unknown = set(sys.argv[1:]) - set(NAMES)
if unknown:
    sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(NAMES)}.")
_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
missed = False
print("| Measure | Result | Target | |\n| --- | --- | --- | --- |")
for name in sys.argv[1:] or NAMES:
    # Not in /tmp, which may be memory, where a flush to disk costs nothing.
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=Path("build").resolve()) as folder:
        for figure in importlib.import_module(f"benchmarks.{name}").measure(Path(folder)):
            verdict = {True: "met", False: "MISSED", None: ""}[figure.met]
            print(
                f"| {figure.measure} | {figure.result} | {figure.target} | {verdict} |", flush=True
            )
            missed = missed or figure.met is False
sys.exit(missed)
