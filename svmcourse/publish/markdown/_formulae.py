"""Tell formulae from prices and from escaped brackets.

As in Jupyter, formulae are set aside before Markdown is parsed. So their bars are no borders of a
table, their lines no list items and their backslashes no escapes.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from markdown_it.token import Token

_DELIMITERS = {"$$": "$$", "$": "$", "\\\\(": "\\\\)", "\\\\[": "\\\\]", "\\(": "\\)", "\\[": "\\]"}
_VERBATIM = {"<!--": "-->", "](": ")"} | {
    f"<{name}": f"</{name}>" for name in ("code", "pre", "script", "style")
}


class Span(NamedTuple):
    """A stretch of source, and the node that it stands for.

    ``foreign`` says that Jupyter would read it in another way.
    """

    start: int
    stop: int
    kind: str
    content: str
    foreign: bool = False


def _is_price(before: str, body: str, after: str) -> bool:
    """Whether ``$body$`` is no formula. ``before`` and ``after`` are the neighbouring letters."""
    if (before.isdigit() and body[0] in " \n,.;:)") or (body[0] == ")" and len(body) > 1):
        return True  # 5$ to 10$; cost ($) and gain ($)
    if after.isdigit() and body[-1] in " \n|":
        return True  # $3 and $12
    has_word, opens = _has_word(body, 2), body[-1] in " \n([*|"
    if has_word and body[0].isspace() and (body.lstrip()[0] == "|" or "\n" in body) and opens:
        return not _has_tex(body)  # | Price $ | Cost $ |
    if before.isupper() and body.lstrip()[0].isdigit() and has_word:
        return True  # US$ 5 and US$ 10
    if not body[0].isdigit():
        return False
    if (opens or after.isdigit()) and _has_word("".join(takewhile(_is_plain, body)), 2):
        return True  # $10 when $(x, y)$
    if after.isdigit():
        return not _has_tex(body)  # $5-$10, but $3\times$3
    return opens and (after.isalpha() or after in ("\\", "$"))  # $5, $x$


def _is_plain(letter: str) -> bool:
    return letter not in "\\^="


def _has_word(body: str, letters: int) -> bool:
    """Whether there is a word of prose before any braces, where TeX would keep its text."""
    words = (word.strip(",.;:!?") for word in body.partition("{")[0].split())
    return any(len(word) >= letters and word.isalpha() for word in words)


def _has_tex(body: str) -> bool:
    return any(
        (b.isalpha() or b in "|,;") if a == "\\" else b in "^_={<>" for a, b in pairwise(f" {body}")
    )


def _is_escaped_bracket(opener: str, body: str, *, alone: bool) -> bool:
    r"""Markdown writes a plain bracket as ``\[``, so "\[1\]" and "\(see below\)" are text."""
    if _has_tex(body) or alone:
        return False
    if opener == "\\[":
        return not any(sign in body for sign in "+|")
    is_year = len(body) == 4 and body.isdecimal() and 1900 < int(body) < 2100
    return is_year or _has_word(body, 3)


class _Scanner:
    def __init__(self, text: str, blocks: Sequence[Token]) -> None:
        self.text = text
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        ranges = [(t.type, starts[t.map[0]], starts[t.map[1]]) for t in blocks if t.map]
        self.code = {start: stop for kind, start, stop in ranges if kind in ("fence", "code_block")}
        self.fences = {start for kind, start, _ in ranges if kind == "fence"}
        self.quotes = [(start, stop) for kind, start, stop in ranges if kind == "blockquote_open"]

    def spans(self) -> Iterator[Span]:
        at = 0
        while at < len(self.text):
            if at in self.code:
                at = self.code[at]
            elif self.text[at] in "$\\" and (span := self._span(at)):
                yield span
                at = span.stop
            else:
                at = self._step(at)

    def _step(self, at: int) -> int:
        """The next place at which a formula could begin."""
        text = self.text
        if text[at] == "\\":
            return at + 1 + (text[at + 1 : at + 2] != "\n")
        if text[at] == "`":
            return self._past_code(at)
        if text.startswith("://", at):
            return next((i for i in range(at, len(text)) if text[i] in ' \n"<>|'), len(text))
        for opener, closer in _VERBATIM.items() if text[at] in "<]" else ():
            if text.startswith(opener, at):
                return max(text.find(closer, at), at + 1)
        return at + 1

    def _past_code(self, at: int) -> int:
        rest = self.text[at:].partition("\n\n")[0]
        ticks = len(rest) - len(rest.lstrip("`"))
        return at + ticks + max(rest.find("`" * ticks, ticks), 0)

    def _span(self, at: int) -> Span | None:
        text = self.text
        for dollar in ("\\\\$", "\\$"):
            if text.startswith(dollar, at):
                return Span(at, at + len(dollar), "text", "$")
        if text.startswith(("\\eqref{", "\\ref{"), at) and (stop := text.find("}", at) + 1):
            return Span(at, stop, "math_inline", text[at:stop])
        if text.startswith("\\begin{", at):
            return self._environment(at)
        opener = next((one for one in _DELIMITERS if text.startswith(one, at)), None)
        return self._delimited(at, opener) if opener else None

    def _environment(self, at: int) -> Span | None:
        opener = self.text[at : self.text.find("}", at) + 1]
        closer = opener.replace("begin", "end", 1)
        end = opener and self._closing(at + len(opener), closer, opener, paragraphs=True)
        if not end:
            return None
        stop = end + len(closer)
        return Span(at, stop, "math_inline_double", self._body(at, stop))

    def _delimited(self, at: int, opener: str) -> Span | None:
        text, closer, start = self.text, _DELIMITERS[opener], at + len(opener)
        display = opener[-1] == "[" or opener == "$$"
        lead, first = text[:at].rpartition("\n")[2], text[start:].partition("\n")[0]
        fenced = display and not f"{lead}{first}".strip(" >")
        end = self._closing(start, closer, "", paragraphs=fenced)
        if end is None or not text[start:end].strip():
            return None
        body, stop = self._body(start, end), end + len(closer)
        if opener == "$" and _is_price(text[at - 1 : at], body, text[stop : stop + 1]):
            return Span(at, start, "text", "$", foreign=True)
        bare = opener in ("\\(", "\\[")
        alone = display and not (lead + text[stop:].partition("\n")[0]).strip(" >")
        if bare and _is_escaped_bracket(opener, body, alone=alone and body[0].isspace()):
            return None
        return Span(at, stop, "math_inline_double" if display else "math_inline", body, bare)

    def _closing(self, at: int, closer: str, opener: str, *, paragraphs: bool) -> int | None:
        """Where ``closer`` stands outside all braces, or failing that where it first stands."""
        text, depth, unbalanced = self.text, 0, None
        while at < len(text) and at not in self.fences:
            if text.startswith(closer, at):
                if not depth:
                    return at
                unbalanced = unbalanced or at
                depth -= bool(opener)
            elif opener and text.startswith(opener, at):
                depth += 1
            elif text[at] == "\n" and not paragraphs:
                if not text[at + 1 :].partition("\n")[0].strip(" \t>"):
                    break
            elif not opener:
                depth = max(depth + (text[at] == "{") - (text[at] == "}"), 0)
            at = self._step(at) if text[at] in "\\`" else at + 1
        return unbalanced

    def _body(self, start: int, stop: int) -> str:
        """Source without blank lines, and without the marks of the quotations that it lies in."""
        first, *lines = self.text[start:stop].split("\n")
        for _ in (quote for quote in self.quotes if quote[0] <= start < quote[1]):
            lines = [line.lstrip().removeprefix(">").removeprefix(" ") for line in lines]
        return "\n".join([first, *filter(str.strip, lines[:-1]), *lines[-1:]])


def find_spans(text: str, blocks: Sequence[Token] = ()) -> Iterator[Span]:
    """The formulae and dollar signs of some text. ``blocks`` say where code and quotations lie."""
    return _Scanner(text, blocks).spans()
