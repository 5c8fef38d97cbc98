"""Runs the page's modules under Node, to hold them to the same cases as the Python rules."""

import json
import subprocess
from pathlib import Path

STATIC = Path(__file__).parents[2] / "app" / "static"

CALL_EACH = """
import { json } from "node:stream/consumers";
const exported = (await import(process.argv[1]))[process.argv[2]];
console.log(JSON.stringify((await json(process.stdin)).map((call) => exported(...call) ?? null)));
"""


def call_each(module, function, calls):
    """The results of `function(...arguments)` for each list of arguments in `calls`."""
    command = ["node", "--input-type=module", "-e", CALL_EACH, (STATIC / module).as_uri(), function]
    done = subprocess.run(command, input=json.dumps(calls), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
