"""Joins a JavaScript module and those it imports into one script, so that users need no Node.

It reads the forms of ``import`` and ``export`` that `_FORMS` lists, and refuses every other.
"""

import re
from functools import cache
from pathlib import Path

JS = Path(__file__).parent / "js"
CSS = Path(__file__).parent / "css"

_FORMS = (
    'Use `import { a, b as c } from "./relative.js"`, `export const a = 1, b = 2`, '
    "`export function`, `export class` or `export default`."
)
_TOKEN = re.compile(
    r"""\s+|//[^\n]*|/\*.*?\*/|(["'])(?:\\.|[^\\])*?\1|\.\.\.|\+\+|--|[.#]?[\w$]+|.""", re.DOTALL
)
_TEMPLATE = re.compile(r"[`}](?:\\.|[^\\])*?(?:`|\$\{)", re.DOTALL)
_REGEXP = re.compile(r"/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\[\\\n])+/")
# After such a token a slash divides. Anywhere else it opens a regular expression.
_OPERAND = re.compile(
    r"(?!(?:await|case|default|do|else|in|instanceof|of|return|throw|typeof|void|yield)$)"
    r'[.#]?[\w$]+|[)\]]|"+|\+\+|--'
)
_WORD = r"(?<![\w$#])(?<!(?<!\.)\.)(?:{})(?![\w$])"
_KEYWORD = re.compile(_WORD.format("import|export|await") + r"(?!\s*:)")
_END = re.compile(";|$|" + _WORD.format("const|let|var|export"))
_NAME = r"([\w$]+)(?:\s+as\s+([\w$]+))?"
_IMPORT = re.compile(
    rf"import\s*\{{(?P<names>(?:\s*{_NAME}\s*(?:,|(?=\}})))*)\s*\}}\s*"
    r"""from\s*["'](?P<file>\.[^"']+)["'](?!\s*with\b)"""
)
_DYNAMIC = re.compile(r"""import\s*\((?!\s*["'`]\.)""")
_EXPORT = re.compile(
    r"export\s+(?=(?:default|const|async|function|class)\b)(?P<default>default\b\s*)?"
    r"(?:(?P<kind>(?:async +)?function(?![\w$])\s*\*?|class(?![\w$]))"
    r"\s*(?P<name>(?!extends\b)[\w$]+)?)?"
)


@cache
def _views(source: str) -> tuple[str, str, str]:
    """The code less its comments; with its literals blanked; and with all in brackets blanked too.

    The three have one length, and the first has the lines of the source.
    """
    openers: list[str] = []  # For each open bracket, the token before it.
    views, last, at = [("", "", "")], ";", 0
    while at < len(source):
        in_template = source[at] == "`" or (source[at] == "}" and openers[-1:] == ["${"])
        literal = _TEMPLATE.match(source, at) if in_template else None
        if source[at] == "/" and not _OPERAND.fullmatch(last):
            literal = _REGEXP.match(source, at)
        token = (literal or _TOKEN.match(source, at))[0]  # type: ignore[index]
        at += len(token)
        if token.startswith(("//", "/*")):
            token = "\n" * token.count("\n") or " "
        bare = '"' * len(token) if literal or token[0] in "\"'" else token
        before = openers.pop() if token[0] in ")]}" and openers else ""
        views.append((token, bare, " " * len(token) if openers else bare))
        if token in ("(", "[", "{") or (literal and token.endswith("${")):
            openers.append("${" if literal else last)
            last = "("
        elif not token.isspace():
            last = ";" if before in ("if", "for", "while") else bare
    code, bare, outer = map("".join, zip(*views, strict=True))
    return code, bare, outer


def _link(path: Path, linked: dict[Path, tuple[str, dict[str, str]]], *importers: Path) -> None:
    """Add to `linked`, after its imports, a module's code and the variable behind each export."""
    code, bare, outer = _views(path.read_text(encoding="utf-8"))

    def refusal(at: int, cause: str) -> ValueError:
        line = code.count("\n", 0, at) + 1
        return ValueError(f"{path}, line {line}: {cause}")

    imports, body, exports, done = "", "", {}, 0
    for word in _KEYWORD.finditer(bare):
        at, is_outer = word.start(), outer[word.start()] != " "
        if word[0] == "await":
            if is_outer and "async" not in outer[:at].rpartition(";")[2]:
                raise refusal(at, "cannot bundle an `await` outside a function.")
            continue
        if _DYNAMIC.match(code, at) or (word[0] == "export" and not is_outer):
            continue
        if not (found := is_outer and (_IMPORT.match(code, at) or _EXPORT.match(code, at))):
            raise refusal(at, f"cannot bundle `{code[at:].splitlines()[0]}`. {_FORMS}")
        body, done = body + code[done:at], found.end()
        if word[0] == "import":
            file, chain = (path.parent / found["file"]).resolve(), (*importers, path)
            if file in chain:
                raise refusal(at, "circular import, " + " → ".join(p.name for p in (*chain, file)))
            if not file.is_file():
                raise refusal(at, f"there is no file {found['file']}.")
            if file not in linked:
                _link(file, linked, *chain)
            names = re.findall(_NAME, found["names"])
            if missing := [name for name, _ in names if name not in linked[file][1]]:
                raise refusal(at, f"{file.name} does not export `{missing[0]}`.")
            pattern = ", ".join(f"{name}: {alias}" if alias else name for name, alias in names)
            imports += f"const {{ {pattern} }} = ${list(linked).index(file)};\n"
            body += ";"
        elif found["kind"]:
            name = found["name"] or "$default"
            exports["default" if found["default"] else name] = name
            body += f"{found['kind']} {name} "
            assigned = _WORD.format(re.escape(name)) + r"\s*(?:\|\||&&|\?\?)?=(?![=>])"
            if again := re.search(f"(?<!const )(?<!let ){assigned}", bare):
                raise refusal(again.start(), f"`{name}` is exported, so its value cannot change.")
        elif found["default"]:
            exports["default"] = "$default"
            body += "const $default = "
        else:
            for part in _END.split(outer[done + len("const") :], maxsplit=1)[0].split(","):
                if not (constant := re.match(r"\s*([\w$]+)\s*=", part)):
                    raise refusal(at, f"cannot bundle an export that destructures. {_FORMS}")
                exports[constant[1]] = constant[1]
    value = ", ".join(f"{name}: {variable}" for name, variable in exports.items())
    linked[path] = f"(() => {{\n{imports}{body}{code[done:]}\nreturn {{ {value} }};\n}})()", exports


@cache
def bundle(module: Path) -> str:
    """Give a JavaScript expression whose value is the exports of `module`."""
    linked: dict[Path, tuple[str, dict[str, str]]] = {}
    _link(module.resolve(), linked)
    parts = "".join(f"const ${i} = {code};\n" for i, (code, _) in enumerate(linked.values()))
    return f'(() => {{\n"use strict";\n{parts}return ${len(linked) - 1};\n}})()'


@cache
def stylesheet(name: str) -> str:
    """Give the shared styles, followed by those of css/`name`.css if there is such a file."""
    files = [CSS / "base.css", CSS / "controls.css", CSS / "plot.css", CSS / f"{name}.css"]
    return "\n".join(file.read_text(encoding="utf-8") for file in files if file.exists())
