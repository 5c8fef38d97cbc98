"""Runs the page's modules under Node, to hold them to the same cases as the Python rules."""

import json
import subprocess

from app.web.assets import find_files
from tests.support.games import GAMES

FILES = find_files(GAMES.values())
"""Each static file's path, by its name in URLs."""
MODULE_URLS = {name: path.as_uri() for name, path in FILES.items() if name.endswith(".js")}

RUN = """
import { json } from "node:stream/consumers";
const exported = (await import(process.argv[1]))[process.argv[2]];
const calls = await json(process.stdin);
console.log(JSON.stringify(calls ? calls.map((call) => exported(...call) ?? null) : exported));
"""
SCRIPT = """
import { json } from "node:stream/consumers";
const load = (module) => import(JSON.parse(process.argv[1])[module]);
const input = await json(process.stdin);
console.log(JSON.stringify(await (async () => { BODY })()));
"""


def call_each(module, function, calls):
    """Returns the result of `function(...arguments)` for each list of arguments in `calls`."""
    return _run(module, function, calls)


def read_export(module, name):
    """Returns the value of a module's exported constant."""
    return _run(module, name, None)


def run_script(body, given):
    """Returns what a function's body returns. It has `given` as `input`, and `load(module)`."""
    return _node(SCRIPT.replace("BODY", body), [json.dumps(MODULE_URLS)], given)


def _run(module, name, calls):
    return _node(RUN, [MODULE_URLS[module], name], calls)


def _node(script, arguments, given):
    command = ["node", "--input-type=module", "-e", script, *arguments]
    done = subprocess.run(command, input=json.dumps(given), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
