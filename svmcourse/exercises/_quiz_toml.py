"""Parse a quiz file, and catch the TeX that TOML would read as something else."""

import re
import tomllib
from pathlib import Path
from typing import Any

from .._utils.quiz_text import pieces

# Comments and strings in single quotes are matched only to be stepped over.
_STRING = re.compile(
    r"""\#[^\n]* | '{3}.*?'{3,5} | '[^'\n]*'
    | (?P<escaping> "{3}(?:\\.|[^\\])*?"{3,5} | "(?:\\.|[^"\\\n])*")""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:[A-Za-z][A-Za-z0-9]*|.)", re.DOTALL)
_MEANT = re.compile(r'\\(?:["\\\s]|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|[nrt](?![A-Za-z]))')
# Outside a formula, any other word after \n or \t follows a line break or a tab.
_COMMAND = re.compile(r"\\(?:[^nt].*|nabla|neq|nu|tau|text|tfrac|theta|tilde|times|top)")
_QUOTES = "single quotes, as in '$\\alpha$', or three of them if it has an apostrophe"


def _misread(string: str) -> str:
    """The first command in a string of double quotes whose backslash TOML would take."""
    for kind, content in pieces(string):
        for escape in _ESCAPE.findall(content):
            is_tex = kind in ("inline", "display") or _COMMAND.fullmatch(escape)
            if is_tex and not _MEANT.match(escape):
                return str(escape)
    return ""


def _place(path: Path, before: str) -> str:
    number = len(re.findall(r"(?m)^\s*\[\[\s*question\s*\]\]", before))
    line = before.count("\n") + 1
    return f"Question {number} of {path}, line {line}" if number else f"{path}, line {line}"


def uncommented_toml(path: Path) -> str:
    """The text of a sound quiz file, less its comments."""
    source = path.read_text(encoding="utf-8-sig")
    return _STRING.sub(lambda found: "" if found[0].startswith("#") else found[0], source)


def read_toml(path: Path) -> dict[str, Any]:
    """The tables of a quiz file."""
    try:
        source = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not TOML in UTF-8. Save it again as UTF-8.") from None
    for string in _STRING.finditer(source):
        # With its doubled backslashes blanked, a string has the formulae of its value.
        if command := _misread((string["escaping"] or "").replace("\\\\", "^^")):
            raise ValueError(
                f"{_place(path, source[: string.start()])}: in double quotes, TOML does not keep "
                f"the backslash of {command}. Put the text in {_QUOTES}."
            )
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        cause, _, at = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", at)) else None
        before = "\n".join(source.rstrip().split("\n")[:line])
        shown = before.rpartition("\n")[2].replace("\xa0", "<no-break space>")
        raise ValueError(
            f"{_place(path, before)} is not TOML ({cause}): «{shown}». Give each key once, close "
            "each bracket, part the items of a list with commas, and put each text or fraction in "
            f"straight quotes. A text with TeX takes {_QUOTES}."
        ) from None
