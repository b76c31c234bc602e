"""A bundle does what the browser does with the same modules, or the bundler names the line."""

import re

import pytest

from svmcourse.widgets import SoftMargin, bundle

OTHER = "export const a = 1, seen = [];\nexport default 7;\n"
ACCEPTED = {
    "declarators": "export const a = 1, b = 2;",
    "declarators over lines": "export const\n  a = [1, 2],  // one; two\n  b = (3, 4)\n  , c = 5;",
    "nested commas": "export const a = (x, y) => { return x, y; }, b = { c: 1, d: `,${[1, 2]};` };",
    "no semicolons": "export const a = 1,\n b = 2\nlet c = 3, d = 4\nexport const e = c + d",
    "on one line": "const c = 1; export const a = c; export const b = 2;",
    "odd names": "export const $ = 1, é$ = 2; export function class$() { return 3; }",
    "function": "export const a = f();\nexport function f() { return 1; }",
    "generator": "export function *f() { yield 1; }\nexport function* g() {}\n"
    "export const a = [...f()];",
    "async": "export async function f() { return await 1; }\n"
    "export const g = async () => await f();\nexport async function* h() {}",
    "class": "export class A { static b = 2; }\nexport const b = A.b;",
    "default value": "export default [1, 2] // no end of line",
    "default function": "export const a = f();\nexport default function f() { return 1; }",
    "default class": "export default class A { static b = 2; }\nexport const b = A.b;",
    "nameless function": "export default function () { return 1; }\n[2].map(String);",
    "nameless class": "export default class extends Array {}\n(() => {})();",
    "default that looks like one": "const classes = 1;\nexport default classes;",
    "imports": "import {\n  a as b, // why\n  default as c,\n} from './other.js'\n"
    "export const d = [b, c];",
    "late import": 'export const b = a\nimport { a } from "./other.js"\n[1].map(String);',
    "one copy of a module": 'import {} from "./pusher.js";\nimport { seen } from "./other.js";\n'
    "const n = 1;\nexport default [n, seen];",
    "comments": '/*\nexport const a = 1;\nimport x from "x";\n*/\n// it\'s `\nexport const b = 2;',
    "strings": 'export const a = "/* \\" ;", b = \'export const c = 1, \\\nimport */\';',
    "templates": "export const a = `\nexport const b = 1;\n/** kept */\n"
    'import { c } from "./other.js";\n${`\\${ ${{ d: "}" }.d}\nexport default 1`}`, e = 2;',
    "regular expressions": 'export const a = /[/"`(]\\/,;/.source, b = 2;\n'
    "if (b) /['{]/.test(a);\nexport function f() { return /[`[]/.source; }\nexport const c = 3;",
    "division": "let n = 8;\nexport const a = n / 2, b = (n) / 4, c = n++ / 2, d = [n][0] / 3, "
    "e = { in: 4 }.in / 2, f = `8` / 2, g = 1 / 2;",
    "properties": "const o = { import: 1, export: 2 };\nexport const a = o.import + o.export;",
    "shadowing": "export function f() { const f = 1; return f === 1; }",
    "dynamic import": 'export const f = async () => (await import("data:text/javascript,")).a;',
}
REFUSED = {
    "export const { a, b } = { a: 1, b: 2 };": "destructures",
    "export const a = 1, [b] = [2];": "destructures",
    "export let a = 1;": "cannot bundle `export let a = 1;`",
    "export var a = 1;": "cannot bundle",
    "export function f() { f = 1; }": "`f` is exported",
    "export class A {}; const swap = () => (A = 1);": "`A` is exported",
    "const a = 1; export { a as b };": "cannot bundle `export { a as b };`",
    'export { a } from "./other.js";': "cannot bundle",
    '  export * from "./other.js";': "cannot bundle",
    'export * as all from "./other.js";': "cannot bundle",
    "export const a = await 1;": "`await` outside a function",
    'import a from "./other.js";': "cannot bundle",
    'import b, { a } from "./other.js";': "cannot bundle",
    'import * as all from "./other.js";': "cannot bundle",
    'import "./other.js";': "cannot bundle",
    'import { a } from "d3";': "cannot bundle",
    'import { a } from "./other.js" with { type: "json" };': "cannot bundle",
    'const f = () => { import("./other.js"); };': "cannot bundle",
    "const f = () => [import.meta.url];": "cannot bundle",
    'import { b } from "./other.js";': "other.js does not export `b`",
    'import { a } from "./absent.js";': "there is no file ./absent.js",
    'import { a } from "./main.js";': "circular import, main.js → main.js",
}
# The exports, with each function's result in its place.
DESCRIBE = """m => Promise.all(Object.keys(m).sort().map(async (name) => {
    const isCalled = typeof m[name] === "function" && !`${m[name]}`.startsWith("class");
    const value = isCalled ? await m[name]() : m[name];
    return [name, typeof m[name], JSON.stringify(value)];
}))"""


def write(folder, main):
    pusher = 'import { seen } from "./other.js";\nconst n = 2;\nseen.push(n);\n'
    for name, source in {"main": main, "other": OTHER, "pusher": pusher}.items():
        (folder / f"{name}.js").write_text(source, encoding="utf-8")
    return folder / "main.js"


@pytest.fixture(scope="module")
def natively(browser):
    """What `DESCRIBE` makes of a module that the browser itself imports."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()

        def serve(route):
            path = route.request.url.removeprefix("http://modules.test")
            route.fulfill(body="") if path == "/" else route.fulfill(path=files[path])

        def load(main):
            folder = f"/{len(files)}"
            files.update({f"{folder}/{path.name}": path for path in main.parent.iterdir()})
            return page.evaluate(f"url => import(url).then({DESCRIBE})", f"{folder}/main.js")

        files = {}
        page.route("**/*", serve)
        page.goto("http://modules.test/")
        yield load


@pytest.mark.parametrize("form", ACCEPTED)
def test_a_bundle_exports_what_the_module_does(js, natively, tmp_path, form):
    main = write(tmp_path, ACCEPTED[form])
    assert js([main], DESCRIBE) == natively(main) != []


@pytest.mark.parametrize("source", REFUSED)
def test_any_other_form_is_refused_with_its_file_and_line(tmp_path, source):
    main = write(tmp_path, f"/**\n * A comment.\n */\n{source}\n")
    with pytest.raises(ValueError, match=rf"main\.js, line 4: .*{re.escape(REFUSED[source])}"):
        bundle(main)


def test_a_circle_is_reported_where_it_closes(tmp_path):
    main = write(tmp_path, 'import {} from "./pusher.js";')
    (tmp_path / "other.js").write_text('\nimport {} from "./main.js";')
    with pytest.raises(ValueError, match=r"other\.js, line 2: .*main.js → pusher.js → other.js →"):
        bundle(main)


def test_a_widget_ships_only_what_it_imports():
    assert "class Solver" in SoftMargin()._esm
    assert "function heatmap" not in SoftMargin()._esm
