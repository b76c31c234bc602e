r"""Find the code and the formulae in a quiz's text, all the rest of which stays as typed.

It is not Markdown: ``<b>``, ``*`` and a backslash are themselves, and so is a dollar in doubt.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_MARKED = re.compile(
    r"""`(?P<code>[^`]+)` | \\(?P<text>\$)
    | \\\((?P<inline>.+?)\\\) | \\\[(?P<display>.+?)\\\]
    | (?P<dollars>\$\$?) (?P<body>(?:\\text\{[^{}]*\}|\\.|[^\\$`])+) (?P=dollars)""",
    re.VERBOSE | re.DOTALL,
)
_TEX = re.compile(r"\\[A-Za-z|{]|\^|_[{\d]|_\w\b")
_PROSE = re.compile(r"\w\s+\(?[^\W\d]{2}|[^\W\d]{2}\s+[\w(]")


class Piece(NamedTuple):
    """A stretch of text, of code or of TeX, without the marks around it."""

    kind: Literal["text", "code", "inline", "display"]
    content: str


def _is_formula(before: str, body: str, after: str) -> bool:
    """Whether two dollar signs enclose TeX, and are not those of prices or of names in code."""
    if after[:1].isalnum() and (before[-1:].isalnum() or body[-1] in " \n/-–(,"):
        return False  # $5 and $6; df$x + df$y
    if _TEX.search(body):
        return True
    if after[:1].isdigit() or before[-1:].isalnum() or _PROSE.search(body):
        return False  # 5$, 6$; cost ($) and gain ($)
    is_padded = body[0].isspace() and body[-1].isspace() and not before.rstrip()[-1:].isdigit()
    return body == body.strip() or (is_padded and bool(re.search(r"\w\s*[=<>+]\s*\S", body)))


def pieces(text: str) -> Iterator[Piece]:
    """The pieces of a prompt, an option or a reason, in order."""
    done = at = 0
    while found := _MARKED.search(text, at):
        start, at = found.span()
        if not found["dollars"]:
            piece = Piece(found.lastgroup, found[found.lastgroup])  # type: ignore[arg-type, index]
        elif _is_formula(text[:start], found["body"], text[at:]):
            piece = Piece("display" if found["dollars"] == "$$" else "inline", found["body"])
        else:
            at = start + 1
            continue
        if start > done:
            yield Piece("text", text[done:start])
        yield piece
        done = at
    if text[done:]:
        yield Piece("text", text[done:])
