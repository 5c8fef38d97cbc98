"""What the site serves does what its sources do, and what cannot be joined still runs."""

import json
import subprocess

import pytest

from app.web import javascript
from app.web.bundling import Bundler
from app.web.stylesheets import Stylesheet
from tests.support.javascript import FILES
from tests.support.server import ROOT

SOURCES = {name: path.read_bytes() for name, path in FILES.items()}
SCRIPTS = [name for name in SOURCES if name.endswith(".js")]
PAGE = {
    "shared/count.js": """
/** Counts. */
let count = 0;
console.log("count runs");
export const next = () => ++count;
export class Map {}
export const later = async (name) => (await import(`./${name}.js`)).lazy() + (await import("./lazy.js")).lazy();
export const here = new URL("./count.js", import.meta.url).pathname.split("/").slice(-2).join();
""",
    "shared/lazy.js": 'import { next } from "./count.js";\nexport const lazy = () => next();',
    "games/x/main.js": """
import { here, later, next as advance } from "#shared/count.js";
import * as odd from "./odd.js";
// The global, although another module exports this name.
console.log(new Map([[1, 2]]).size, here, advance(), JSON.stringify(odd));
export const total = later("lazy");
""",
    "entry/play.js": """
import { next } from "../shared/count.js";
import { total } from "../games/x/main.js";
total.then((value) => console.log(value, next()));
""",
}
JOINED = [
    "export const text = `one\n  // two\n/** three */\nimport { a } from './b.js';\n${ 1 /* 4 */ }`;",
    "export const a = 1, b = 2",
    "export const a = 1\nconst b = 2\nexport const c = [a, b]",
    "const f = () => { return\n 1 }\nlet a = 1, b = a\n++b\nexport const c = [f(), a + +b, a - -b, 4 / /2/.source, 1 .toFixed()]",
    "export const path = /[/]\\/\\/ x/.source + '// y'; // z",
    'export { next as again, here } from "../../shared/count.js";',
    "export async function f() { for await (const a of []) await a; }",
    "",
]
LEFT_TO_THE_BROWSER = [
    "export const a = await new Promise((resolve) => setTimeout(resolve, 20, 'late'));",
    "let sum = 0;\nif (globalThis) { for await (const a of [1, 2]) sum += a; }\nexport const all = sum;",
    "export default 1;",
    "export let count = 0; count += 1;",
    "export const { PI } = Math;",
    "const a = `\n// kept\n`;\nexport { a };",
    'export * from "#shared/count.js";',
    'import "./main.js";',
    'export const a = import.meta.resolve("./b.js").slice(-12);',
]


def run_page(folder, files, scripts):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    (folder / "package.json").write_text(
        '{"type": "module", "imports": {"#*": "./*"}}' if len(scripts) > 1 else '{"type": "module"}'
    )
    page = "".join(f'await import("./{script}");' for script in scripts)
    return subprocess.check_output(
        ["node", "--input-type=module", "-e", page], cwd=folder, text=True
    )


@pytest.mark.parametrize("code", JOINED + LEFT_TO_THE_BROWSER)
def test_a_page_behaves_as_its_modules_do(tmp_path, code):
    sources = {name: text.encode() for name, text in (PAGE | {"games/x/odd.js": code}).items()}
    scripts = ["games/x/main.js", "entry/play.js"]
    bundler, page = Bundler(sources), ",".join(scripts)
    served = {name: bundler.bundle(name) for name in (*sources, page)}
    printed = [
        [sorted(json.loads(line.split(" ", 3)[3]).items()) if "{" in line else line, line[:19]]
        for output in (
            run_page(tmp_path / "plain", sources, scripts),
            run_page(tmp_path / "served", served, [page]),
        )
        for line in output.splitlines()
    ]
    assert printed[:3] == printed[3:]
    assert [start for _, start in printed[:3]] == ["count runs", "1 shared,count.js 1", "5 4"]
    assert (b"count runs" in served[page]) == (code in JOINED)


def test_every_script_of_the_site_is_joined():
    bundler = Bundler(SOURCES)
    assert [
        name for name in SCRIPTS if not bundler.bundle(name).startswith(b"const $modules")
    ] == []


def test_taking_space_out_changes_no_script_of_the_site():
    compare = """
    import { json } from "node:stream/consumers";
    import { parse } from "acorn";
    const skip = (key, value) => ["start", "end", "source"].includes(key) ? undefined : value;
    const tree = (code) => JSON.stringify(parse(code, { ecmaVersion: "latest", sourceType: "module" }), skip);
    for (const [name, a, b] of await json(process.stdin)) console.log(name, tree(a) === tree(b));
    """
    pairs = [
        (name, SOURCES[name].decode(), javascript.compact(name, SOURCES[name])) for name in SCRIPTS
    ]
    command = ["node", "--input-type=module", "-e", compare]
    printed = subprocess.check_output(command, input=json.dumps(pairs), text=True, cwd=ROOT)
    assert printed.splitlines() == [f"{name} true" for name in SCRIPTS]


@pytest.mark.parametrize("code", [b"\nconst = {;", b"\n\xff\xfe(", b"\n`"])
def test_a_broken_script_is_named_and_served_as_it_is(caplog, code):
    bundler = Bundler(SOURCES | {"games/x/main.js": code})
    page = "games/x/main.js,entry/play.js"
    assert b'await import("./../main.js")' in bundler.bundle(page)
    assert bundler.bundle("games/x/main.js") == code
    assert "games/x/main.js" in bundler.loaded_by(page)
    assert caplog.messages == [
        "The script games/x/main.js cannot run, since it has a syntax error in line 2."
    ]


@pytest.mark.parametrize(
    "line", ['import { a } from "./missing.js";', 'import { missing } from "#shared/dom.js";']
)
def test_a_wrong_import_is_left_for_the_browser_to_report(line):
    assert (
        Bundler(SOURCES | {"games/x/main.js": line.encode()})
        .bundle("games/x/main.js")
        .startswith(b"import{")
    )


def test_a_stylesheet_is_joined_with_its_imports():
    sources = {
        "games/x/style.css": b'@import "../../puzzles/a.css";\n@import "print.css" print;\n/* A note. */\n.a  .b ,\n.c { & :hover { width: calc(1px + 2px); } }',
        "puzzles/a.css": b'@import url(../games/x/style.css);\n.d { content: " /* , */ "; mask: url( finger.svg#a ), url("data:a, b"); }',
    }
    sheet = Stylesheet("games/x/style.css", sources)
    assert sheet.code == (
        '@import url("./style.css");.d{content: " /* , */ ";mask: url("./../../puzzles/finger.svg#a"),url("data:a, b");}'
        '@import "print.css" print;.a .b,.c{& :hover{width: calc(1px + 2px);}}'
    )
    assert "puzzles/finger.svg" in sheet.loads
