"""Make each formula of a notebook stand alone, so that it holds in any output and any excerpt.

Macros are expanded, and references to equations become numbers. A command that MathJax would
print in red is reported.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

#: Commands of common LaTeX packages that MathJax lacks.
_PACKAGES = r"""
\newcommand{\bm}[1]{\boldsymbol{#1}} \let\mathds\mathbb \let\mathbbm\mathbb
\newcommand{\ensuremath}[1]{#1} \newcommand{\xspace}{} \newcommand{\require}[1]{}
\newcommand{\nicefrac}[2]{{#1}/{#2}} \let\textsc\text
"""
_DEFINERS = ("\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareMathOperator")
_ROWS = ("align", "alignat", "eqnarray", "flalign", "gather")
_MOST_EXPANSIONS = 2000

Tokens = deque[str]


class _Macro(NamedTuple):
    body: list[str]
    arguments: int = 0
    default: list[str] | None = None


@cache
def mathjax_commands() -> frozenset[str]:
    """What the MathJax that we ship can typeset: commands, and environments in braces."""
    return frozenset(Path(__file__).with_name("mathjax.txt").read_text(encoding="utf-8").split())


def tokens_of(tex: str) -> Tokens:
    """Commands and single letters, without comments. A % that ends no line is a percent sign."""
    tokens: Tokens = deque()
    at = 0
    while at < len(tex):
        stop = at + 1 + (tex[at] == "\\")
        while tex[at] == "\\" and tex[at + 1 : stop + 1].isalpha() and stop < len(tex):
            if not tex[stop].isascii():
                break
            stop += 1
        if tex[at] != "%":
            tokens.append(tex[at:stop])
        elif "\n" not in tex[at:] or tex[at - 1 : at + 2] == "(%)":
            tokens.append("\\%")
        else:
            stop = tex.index("\n", at)
        at = stop
    return tokens


def joined(tokens: Iterable[str]) -> str:
    """TeX in which no letter runs on from the name of a command."""
    parts = [""]
    for token in tokens:
        runs_on = parts[-1][1:].isalpha() and parts[-1][0] == "\\" and token.isalpha()
        parts += [" " * (runs_on and token.isascii()), token]
    return "".join(parts)


def _take(tokens: Tokens, sign: str) -> bool:
    """Skip spaces, and then ``sign`` if it comes next."""
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return bool(tokens) and tokens[0] == sign and bool(tokens.popleft())


def _until(tokens: Tokens, closer: str) -> list[str]:
    inside: list[str] = []
    depth = 0
    while tokens and ((token := tokens.popleft()) != closer or depth):
        depth += (token == "{") - (token == "}")
        inside.append(token)
    return inside


def argument(tokens: Tokens) -> list[str]:
    """Take the next group or token."""
    return _until(tokens, "}") if _take(tokens, "{") else [tokens.popleft()] if tokens else []


def _optional(tokens: Tokens) -> list[str] | None:
    return _until(tokens, "]") if _take(tokens, "[") else None


def _definition(command: str, tokens: Tokens) -> tuple[str, _Macro]:
    starred, name = _take(tokens, "*"), "".join(argument(tokens)).strip()
    if command == "\\let":
        _take(tokens, "=")
        return name, _Macro(argument(tokens))
    if command == "\\def":
        signs = 0
        while tokens and tokens[0] != "{":
            signs += tokens.popleft() == "#"
        return name, _Macro(argument(tokens), signs)
    if command == "\\DeclareMathOperator":
        return name, _Macro(["\\operatorname", *"*" * starred, "{", *argument(tokens), "}"])
    number, default = "".join(_optional(tokens) or []).strip(), _optional(tokens)
    return name, _Macro(argument(tokens), int(number) if number.isdecimal() else 0, default)


def _expansion(macro: _Macro, tokens: Tokens) -> Iterator[str]:
    given = []
    if macro.default is not None:
        given.append(macro.default if (own := _optional(tokens)) is None else own)
    given += [argument(tokens) for _ in range(macro.arguments - len(given))]
    numbered = {str(number): one for number, one in enumerate(given, 1)}
    body = iter(macro.body)
    for token in body:
        sign = next(body, "#") if token == "#" else ""
        # Where it is no argument, # may begin a colour.
        yield from numbered.get(sign, [token, sign]) if sign not in ("", "#") else [token]


class Preamble:
    """The macros and equation numbers of one notebook, whose formulae are given in order."""

    def __init__(self, formulae: list[str]) -> None:
        self._macros: dict[str, _Macro] = {}
        self._environments: set[str] = set()
        # A macro holds before its definition too, as it does in Jupyter once all cells have run.
        for tex in (_PACKAGES, *reversed(formulae)):
            self._expanded(tex)
        known = dict(self._macros)
        self._numbers = _numbers([joined(self._expanded(tex)) for tex in formulae])
        self._macros = known

    def settled(self, tex: str, *, display: bool) -> tuple[str, list[str]]:
        """A formula that needs no other, and what MathJax will not know of it."""
        tokens = self._expanded(tex)
        unknown = [token for token in tokens if token[0] == "\\" and token[1:].isalpha()]
        unknown += [f"{{{name}}}" for name in _arguments(tokens, "\\begin")]
        unknown = [name for name in unknown if name not in mathjax_commands()]
        unknown = [name for name in unknown if name[1:-1] not in self._environments]
        for command in ("\\eqref", "\\ref"):
            missing = set(_arguments(tokens, command)) - set(self._numbers)
            unknown += [f"{command}{{{label}}}" for label in sorted(missing)]
        names = [f"\\begin{name}" if name[0] == "{" else name for name in dict.fromkeys(unknown)]
        return self._numbered(_in_rows(tokens) if display else tokens).strip(), names

    def _expanded(self, tex: str) -> list[str]:
        tokens, done, expansions = tokens_of(tex), [], count()
        while tokens:
            token = tokens.popleft()
            if token in (*_DEFINERS, "\\def", "\\let"):
                name, macro = _definition(token, tokens)
                if token == "\\let" and (old := "".join(macro.body)) in mathjax_commands():
                    macro = _Macro([_Fixed(old)])
                elif token == "\\let":
                    macro = self._macros.get(old, macro)
                if token != "\\providecommand" or name not in {*self._macros, *mathjax_commands()}:
                    self._macros[name] = macro
            elif token in self._macros and not isinstance(token, _Fixed):
                if next(expansions) > _MOST_EXPANSIONS:  # It is defined by itself.
                    return list(tokens_of(tex))
                tokens.extendleft(reversed(list(_expansion(self._macros[token], tokens))))
            else:
                done.append(token)
        self._environments.update(_arguments(done, "\\newenvironment"))
        return done

    def _numbered(self, tokens: list[str]) -> str:
        rest, done, tag = deque(tokens), [], ""
        has_rows = any(name.rstrip("*") in _ROWS for name in _arguments(tokens, "\\begin"))
        while rest:
            token = rest.popleft()
            if token not in ("\\label", "\\eqref", "\\ref"):
                done.append(token)
                continue
            number, is_own = self._numbers.get(joined(argument(rest)), ("?", True))
            if token != "\\label":
                done.append(
                    f"\\text{{({number})}}" if token == "\\eqref" else f"\\text{{{number}}}"
                )
            elif not is_own and has_rows:
                done.append(f"\\tag{{{number}}}")
            elif not is_own:
                tag = f"\\tag{{{number}}}"
        tex = joined(done)
        before, end, name = tex.rpartition("\\end{equation")
        return f"{before}{tag}{end}{name}" if end else f"{tex}{tag}"


class _Fixed(str):
    r"""A command as ``\let`` found it, which no later macro of that name replaces."""


def _arguments(tokens: list[str], command: str) -> list[str]:
    """The argument of each use of a command."""
    places = (at for at, token in enumerate(tokens) if token == command)
    return [joined(argument(deque(tokens[at + 1 :]))) for at in places]


def _numbers(formulae: list[str]) -> dict[str, tuple[str, bool]]:
    """For each label that is referred to, its number and whether its author gave it a tag."""
    everything = list(tokens_of("\n".join(formulae)))
    wanted = {*_arguments(everything, "\\eqref"), *_arguments(everything, "\\ref")}
    taken = set(_arguments(everything, "\\tag"))
    free = (str(number) for number in count(1) if str(number) not in taken)
    numbers = {}
    for tex in formulae:
        has_rows = any(f"\\begin{{{name}{end}" in tex for name in _ROWS for end in "*}")
        for row in (list(tokens_of(row)) for row in (tex.split("\\\\") if has_rows else [tex])):
            tags = _arguments(row, "\\tag")
            for label in wanted.intersection(_arguments(row, "\\label")):
                numbers[label] = (tags[0], True) if tags else (next(free), False)
    return numbers


def _in_rows(tokens: list[str]) -> list[str]:
    r"""MathJax ignores a ``\\`` that lies in no environment, so such rows are given one."""
    depth, loose = 0, set()
    for token in tokens:
        depth += (token in ("{", "\\begin")) - (token in ("}", "\\end"))
        loose.update([token] * (not depth))
    if "\\\\" not in loose:
        return tokens
    name = ("align*", "gather*") if "\\tag" in loose else ("aligned", "gathered")
    braced = ["{", *name["&" not in loose], "}"]
    return ["\\begin", *braced, *tokens, "\\end", *braced]
