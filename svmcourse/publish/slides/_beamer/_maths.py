"""A formula that MathJax reads, as one that LaTeX reads with amsmath and mathtools."""

import re
from collections.abc import Iterator
from functools import cache

import PIL.ImageColor

from ..._tex import SIGNS, escape_tex
from ...markdown.tex import Preamble, Tokens, argument, joined, mathjax_commands, tokens_of

_EQUIVALENTS = r"""
\def\lt{<} \def\gt{>} \def\omicron{o} \def\degree{{}^\circ} \def\divsymbol{\div}
\def\scr{\cal} \def\centernot{\not} \def\stackbin{\overset} \def\hdashline{\hline} \def\cr{\\}
\def\newline{\\} \def\xlongequal#1{\overset{#1}{=}} \def\array#1{\begin{matrix}#1\end{matrix}}
\def\matrix#1{\begin{matrix}#1\end{matrix}} \def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}}
\def\cases#1{\begin{cases}#1\end{cases}} \def\eqalign#1{\begin{aligned}#1\end{aligned}}
\def\displaylines#1{\begin{gathered}#1\end{gathered}}
\def\set#1{\{#1\}} \def\Set#1{\left\{#1\right\}}
\def\bra#1{\langle#1|} \def\ket#1{|#1\rangle} \def\braket#1{\langle#1\rangle}
\def\class#1#2{#2} \def\cssId#1#2{#2} \def\style#1#2{#2} \def\href#1#2{#2} \def\mathtip#1#2{#1}
\def\texttip#1#2{#1} \newcommand\bbox[2][]{\boxed{#2}} \def\enclose#1#2{\boxed{#2}}
\def\mathbfit{\boldsymbol} \def\mathup{\mathrm} \def\symbf{\boldsymbol} \def\symbb{\mathbb}
\def\symcal{\mathcal} \def\symrm{\mathrm} \def\nonumber{} \def\notag{}
"""
# What is left of MathJax's commands that LaTeX lacks.
_LACKING = re.compile(
    r"\\([AB].C|[LR]L|[TU]IC|Axiom.*|.*InfC?|.*Label|always.*|.*Line|rootAt.*|Declare.*|MTThin.*"
    r"|[Uu]p(?!.*arrow|harp|lus|root|silon$).+|empheq.*|sym.*|math(bf|sf).+|text.lap|Bra|Braket"
    r"|Ket|[Kk]etbra|Newextarrow|Rule|Space|bbFont|ce|pu|(cell|column|row)color|center(Over|colon)"
    r"|celsius|micro|ohm|perthousand|l?eqalignno|fCenter|hfilll|long.*harpoons|longleftrightarrows"
    r"|minCD.*|mmlToken|notChar|oldstyle|(over|under)paren|toggle|tripledash|unicode|verb"
    r"|x(Leftright|Rightleft)harpoons|xtofrom|xtwohead.*|(re)?newenvironment)"
)
_NO_ENVIRONMENT = {"CD", "empheq", "numcases", "subnumcases", "prooftree", "xxalignat"}
#: For each environment that is a display itself, what stands for it inside a formula.
_INNER = {
    **dict.fromkeys(("align", "flalign", "split"), "aligned"),
    **dict.fromkeys(("alignat", "xalignat"), "alignedat"),
    **{"gather": "gathered", "multline": "multlined", "equation": "gathered", "eqnarray": "array"},
}
_WHOLE = re.compile(r"\\begin\{(align|alignat|gather|equation)\*?\}(.*)\\end\{\1\*?\}", re.DOTALL)
_TEXTS = re.compile(r"\\(text(bf|it|rm|sf|tt|up|normal)?|[mhf]box|emph)")
# A second subscript or superscript, or one of nothing.
_STRAY_SCRIPT = re.compile(r"(?<!\\)([_^])\s*(?:[_^}&]|\Z|(?:[^\\{]|\\[a-zA-Z]+|\{[^{}]*\})\s*\1)")
# LaTeX has these alphabets in capitals only, and prints other signs for the rest.
_CAPITALS = {"\\mathbb": "\\mathbf", "\\mathcal": "\\mathit", "\\mathscr": "\\mathit"}
_COLOURS = {"red", "blue", "black", "white", "gray", "orange", "brown", "teal", "violet", "purple"}


class Untranslatable(Exception):
    """LaTeX would stop at this formula."""


@cache
def _macros() -> Preamble:
    return Preamble([_EQUIVALENTS])


def colour(name: str) -> str:
    """The argument of ``\\color`` for a colour of the web."""
    try:
        red, green, blue, *_ = PIL.ImageColor.getrgb(name := name.strip().lower())
    except ValueError:
        return "{.}"
    return f"{{{name}}}" if name in _COLOURS else f"[HTML]{{{red:02X}{green:02X}{blue:02X}}}"


def _words(tokens: list[str]) -> str:
    """The argument of ``\\text``, in which MathJax takes every sign but the dollar as it stands."""
    pieces = re.split(r"(?<!\\)\$", joined(tokens))
    if len(pieces) % 2 == 0:
        raise Untranslatable
    for at, piece in enumerate(pieces):
        rest, done = tokens_of(piece), []
        while rest and at % 2 == 0:
            token = rest.popleft()
            if token in ("\\color", "\\textcolor"):
                done.append(token + colour(joined(argument(rest))))
                continue
            is_kept = (
                token in "{}~" or _TEXTS.fullmatch(token) or re.match(r"\\[ ,;#$%&_{}]", token)
            )
            done.append(token if is_kept or not token.isascii() else escape_tex(token))
        pieces[at] = joined(done or _translated(rest, [], rows=False, tags=0))
    return "$".join(pieces)


def _translated(tokens: Tokens, lacking: list[str], *, rows: bool, tags: int) -> Iterator[str]:
    """``rows`` allows & and \\\\ outside any environment, and ``tags`` so many of ``\\tag``."""
    opened: list[str] = []
    while tokens:
        token = tokens.popleft()
        if token in ("\\begin", "\\end"):
            name = joined(argument(tokens))
            if name in _NO_ENVIRONMENT or f"{{{name}}}" not in mathjax_commands():
                raise Untranslatable
            if token == "\\begin":
                opened.append(name)
            elif not opened or opened.pop() != name:
                raise Untranslatable
            columns = "{rcl}" * (token == "\\begin" and name.startswith("eqnarray"))
            yield f"{token}{{{_INNER.get(name.rstrip('*'), name)}}}{columns}"
        elif token in ("{", "\\left"):
            opened.append(token)
            yield token
        elif token in ("}", "\\right"):
            if not opened or opened.pop() != ("{" if token == "}" else "\\left"):
                raise Untranslatable
            yield token
        elif token in ("\\color", "\\textcolor") and tokens and tokens[0] != "[":
            yield token + colour(joined(argument(tokens)))
        elif token in _CAPITALS and re.fullmatch(
            "[a-z0-9]+", ahead := joined(argument(tokens.copy()))
        ):
            argument(tokens)
            yield r"\mathrm{1\mkern-4mu l}" if ahead == "1" else f"{_CAPITALS[token]}{{{ahead}}}"
        elif _TEXTS.fullmatch(token):
            yield f"{token}{{{_words(argument(tokens))}}}"
        elif token == "\\tag":
            is_bare = (label := argument(tokens)) == ["*"]
            words = _words(argument(tokens) if is_bare else label)
            if tags and not opened:
                tags -= 1
                yield f"\\tag{'*' * is_bare}{{{words}}}"
            else:
                yield rf"\qquad\text{{{words if is_bare else f'({words})'}}}"
        elif token in ("&", "\\\\") and not rows and set(opened) <= {"\\left"}:
            yield "\\&" if token == "&" else " "
        elif token[0] == "\\" and token[1:].isalpha():
            is_known = token in mathjax_commands()
            lacking += [token] * bool(is_known and _LACKING.fullmatch(token))
            is_set = is_known and token not in lacking
            yield token if is_set else rf"\text{{\color{{red}}{escape_tex(token)}}}"
        elif token[0] == "\\" and token[1:] not in tuple(" \n!#$%&,:;>\\_{|}"):
            raise Untranslatable
        elif not token.isascii():
            yield from tokens_of(SIGNS[token]) if token in SIGNS else [rf"\text{{{token}}}"]
        else:
            yield f"\\{token}" if token in "#$" else token
    if opened:
        raise Untranslatable


def formula(tex: str, lacking: list[str], *, display: bool) -> str:
    """A formula with its delimiters. Commands that LaTeX lacks are added to ``lacking``."""
    tex = _macros().settled(tex, display=False)[0]
    whole = _WHOLE.fullmatch(tex) if display else None
    name, body = whole.groups() if whole and f"\\end{{{whole[1]}" not in whole[2] else ("", tex)
    rows = name not in ("", "equation")
    tags = body.count("\\tag") if rows else int(display)
    body = joined(_translated(tokens_of(body), lacking, rows=rows, tags=tags))
    if _STRAY_SCRIPT.search(body):
        raise Untranslatable
    body = "\n".join(filter(None, map(str.strip, f"{body}\0".split("\n")))).rstrip("\0")
    if rows:
        return f"\\begin{{{name}*}}\n{body.strip()}\n\\end{{{name}*}}"
    if display:
        return f"\\[\n{body}\n\\]" if "\n" in body else f"\\[ {body} \\]"
    return f"${' '.join(body.split(chr(10))) or '{}'}$"
