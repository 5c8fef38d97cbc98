"""A bundle does what its modules do, and what cannot be bundled is left alone."""

import subprocess

import pytest

from app.web.bundling import CannotBundle, bundle
from tests.support.javascript import STATIC

MODULES = {
    "shared/count.js": """
/** Counts. */
let count = 0;
console.log("count runs");
export const next = () => ++count;
export class Map {}
export async function later() {
  return (await import("./lazy.js")).lazy();
}
export const here = new URL("./count.js", import.meta.url).pathname.split("/").slice(-2).join();
""",
    "shared/lazy.js": 'import { next } from "./count.js";\nexport const lazy = () => next();',
    "game/main.js": """
import "../shared/count.js";
import {
  here,
  later,
  next as advance,
} from "../shared/count.js";
// The global, although another module exports this name.
console.log(new Map([[1, /** @type {number} */ (2)]]).size, here, advance(), "a // b");
export const total = later();
""",
    "game/start.js": """
import { next } from "../shared/count.js";
import { total } from "./main.js";
total.then((value) => console.log(value, next()));
""",
}


def run_page(folder, serve):
    for name in MODULES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(serve(name))
    (folder / "package.json").write_text('{"type": "module"}')
    page = 'await import("./game/main.js"); await import("./game/start.js");'
    return subprocess.check_output(
        ["node", "--input-type=module", "-e", page], cwd=folder, text=True
    )


def test_bundles_share_their_modules_and_behave_as_the_modules_do(tmp_path):
    sources = {name: code.encode() for name, code in MODULES.items()}

    def bundled(name):
        return bundle(name, sources, after=["game/main.js"] * (name == "game/start.js"))

    expected = "count runs\n1 shared,count.js 1 a // b\n2 3\n"
    assert run_page(tmp_path / "plain", MODULES.get) == expected
    assert run_page(tmp_path / "bundled", bundled) == expected
    assert "count runs" not in bundled("game/start.js")


@pytest.mark.parametrize(
    "code",
    [
        "export default 1;",
        "export let count = 0;",
        "export const a = 1, b = 2;",
        "export const a = 1,\n  b = 2;",
        "export const { a } = globalThis;",
        "const a = 1;\nexport { a };",
        'import * as all from "./other.js";',
        "import { a } from './other.js'",
        'import { a } from "./missing.js";',
        'import { a } from "../game/main.js";',
        "if (globalThis) {\n  await null;\n}",
        "export const load = (name) => import(name);",
        "export const here = import.meta.url;",
    ],
)
def test_other_module_syntax_is_not_bundled(code):
    sources = {"game/main.js": b'import "../shared/odd.js";', "shared/other.js": b""}
    with pytest.raises(CannotBundle):
        bundle("game/main.js", sources | {"shared/odd.js": code.encode()})


def test_every_script_of_the_site_is_bundled():
    sources = {
        path.relative_to(STATIC).as_posix(): path.read_bytes() for path in STATIC.rglob("*.js")
    }
    assert all("\nimport " not in bundle(name, sources) for name in sources)
