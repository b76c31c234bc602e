"""TeX as Office's own equations, by pandoc, and as plain runs for programs that lack those."""

import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pypandoc
from lxml import etree

from ...markdown.tex import argument, joined, tokens_of
from ._text import Formula, Paragraph, Run

MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
DRAWING_2010 = "http://schemas.microsoft.com/office/drawing/2010/main"

_DOUBLE_STRUCK = str.maketrans("CENPQRZ1", "ℂ𝔼ℕℙℚℝℤ𝟙")
_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_OPERATORS = {"min", "max", "sup", "inf", "log", "ln", "exp", "sign", "sin", "cos", "tanh"}
_RELATIONS = set("=<>≤≥≠≈∈→↦⇒⇔⟺⟹")


def convert(formulae: list[Formula]) -> None:
    """Give each formula its equation, in one run of pandoc."""
    distinct = list(dict.fromkeys((f.tex, f.display) for f in formulae))
    if not distinct:
        return
    # A dot comes before each formula, so that one which fails leaves a trace.
    html = "".join(
        f'<p>.<script type="math/tex{"; mode=display" * display}">{_for_pandoc(tex)}</script></p>'
        for tex, display in distinct
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "formulae.pptx")
        pypandoc.convert_text(html, "pptx", "html", extra_args=["--quiet"], outputfile=str(path))
        with zipfile.ZipFile(path) as archive:
            slide = etree.fromstring(archive.read("ppt/slides/slide1.xml"))
    found: list[Any] = []
    for paragraph in slide.iter("{*}p"):
        if paragraph.findtext("{*}r/{*}t", "").startswith("."):
            found.append(None)
        for equation in paragraph.iterfind(f"{{{DRAWING_2010}}}m"):
            found[-1] = equation
    # The schema lets a run be plain text or have a style and a script, but not both.
    for plain in slide.iter(f"{MATHS}nor"):
        for name in ("sty", "scr"):
            etree.strip_elements(plain.getparent(), f"{MATHS}{name}")
    equations = dict(zip(distinct, found, strict=True))
    for formula in formulae:
        formula.office = equations[formula.tex, formula.display]


def _for_pandoc(tex: str) -> str:
    """pandoc drops an equation's number, fails on most colours, and ends a formula at a "</"."""
    tokens, number = tokens_of(tex), ""
    done: list[str] = []
    while tokens:
        token = tokens.popleft()
        if token == "\\tag":
            label = argument(tokens)
            number = joined(argument(tokens)) if label == ["*"] else f"({joined(label)})"
            number = f"\\qquad\\text{{{number}}}"
        elif token in ("\\color", "\\textcolor"):
            argument(tokens)
        elif number and token in ("\\\\", "\\end") and _is_row_end(done):
            done, number = [*done, number, token], ""
        else:
            done.append("< " if token == "<" else token)
    return joined([*done, number] if number else done)


def _is_row_end(before: list[str]) -> bool:
    return before.count("\\begin") - before.count("\\end") == 1


def _setting(node: Any, name: str, default: str) -> str:
    found = node.find(f"{node.tag}Pr/{MATHS}{name}")
    return default if found is None else str(found.get(f"{MATHS}val"))


def _words(node: Any) -> str:
    return "".join(node.itertext())


def _is_break(neighbour: Any) -> bool:
    """Whether a term ends here."""
    return neighbour is None or _words(neighbour).strip() in _RELATIONS | {"+", "−", ",", ".", ""}


def _spaced(words: str, node: Any) -> str:
    """A symbol with the space that TeX would put around it."""
    before = node.getprevious()
    is_binary = not _is_break(before) and _words(before) not in "([{⟨"
    if words in _RELATIONS or (words in ("+", "−") and is_binary):
        return f" {words} "
    takes_space = words in _OPERATORS and node.getnext() is not None
    return f"{words} " if words == "," or takes_space else words


def _linear(node: Any, style: Run) -> Iterator[Run]:
    """An equation on one line."""
    kind = etree.QName(node).localname

    def text(characters: str) -> Run:
        return replace(style, text=characters)

    def part(name: str, shift: int = 0, grouped: bool = False) -> list[Run]:
        inner = replace(style, shift=style.shift or shift)
        runs = [run for child in node.findall(MATHS + name) for run in _linear(child, inner)]
        words = "".join(run.text for run in runs)
        if shift and style.shift and words:  # Text has only one level of scripts.
            sign = text("^" if shift > 0 else "_")
            return [sign, *runs] if len(words) == 1 else [sign, text("("), *runs, text(")")]
        is_compound = grouped and len(words) > 1 and any(sign in words for sign in "+−/ ")
        is_product = grouped and name != "num" and len(words) > 1 and words.isalnum()
        needs_brackets = is_compound or (is_product and not words.isdigit())
        return [text("("), *runs, text(")")] if needs_brackets else runs

    def between(name: str, separator: str) -> Iterator[Run]:
        for index, child in enumerate(node.findall(MATHS + name)):
            yield text(separator * bool(index))
            yield from _linear(child, style)

    if kind == "r":
        words = node.findtext(f"{MATHS}t") or ""
        if next(node.iterancestors(f"{MATHS}eqArr"), None) is not None:
            words = words.replace("&", "")  # a point of alignment
        if _setting(node, "scr", "") == "double-struck":
            words = words.translate(_DOUBLE_STRUCK)
        upright = _setting(node, "sty", "i") == "p" or node.find(f".//{MATHS}nor") is not None
        words = words.replace("∥", "‖") if style.shift else _spaced(words, node).replace("∥", "‖")
        yield replace(style, text=words, italic=words.isalpha() and not upright)
    elif kind == "f":
        sign = " choose " if _setting(node, "type", "bar") == "noBar" else "/"
        runs = [*part("num", grouped=True), text(sign), *part("den", grouped=True)]
        if vulgar := _FRACTIONS.get("".join(run.text for run in runs)):
            yield text(vulgar)
        elif sign == "/" and _is_break(node.getprevious()) and _is_break(node.getnext()):
            yield from runs
        else:
            yield from (text("("), *runs, text(")"))
    elif kind in ("sSub", "sSup", "sSubSup"):
        yield from (*part("e"), *part("sub", -1), *part("sup", 1))
        yield text(" " * (_words(node.find(f"{MATHS}e")) in _OPERATORS))
    elif kind in ("limLow", "limUpp"):
        yield from (*part("e"), *part("lim", -1 if kind == "limLow" else 1), text(" "))
    elif kind == "nary":
        yield text(_setting(node, "chr", "∫"))
        yield from (*part("sub", -1), *part("sup", 1), text(" "), *part("e"))
    elif kind == "rad":
        yield from (*part("deg", 1), text("√"), *part("e", grouped=True))
    elif kind == "d":
        yield text(_setting(node, "begChr", "("))
        yield from between("e", _setting(node, "sepChr", "|"))
        yield text(_setting(node, "endChr", ")"))
    elif kind in ("acc", "bar"):
        yield from (
            *part("e"),
            text(_setting(node, "chr", "\u0302" if kind == "acc" else "\u0305")),
        )
    elif kind == "borderBox" and _setting(node, "strikeBLTR", "0") == "1":
        yield from (replace(run, struck=True) for run in part("e"))
    elif node.tag in (f"{MATHS}m", f"{MATHS}eqArr"):
        yield from between("mr" if kind == "m" else "e", ";  ")
    elif kind == "mr":
        yield from between("e", " ")
    else:
        for child in node:
            yield from _linear(child, style)


def as_runs(paragraph: Paragraph) -> list[Run]:
    """A paragraph with each formula as text."""
    runs: list[Run] = []
    for item in paragraph.items:
        if isinstance(item, Run):
            runs.append(item)
        elif item.office is None:
            runs.append(Run(item.tex, code=True))
        else:
            runs.extend(_linear(item.office, Run()))
    return [run for run in runs if run.text.strip("\u200b")]


def display_lines(formula: Formula) -> float:
    """Roughly the height of a displayed formula, in lines of text."""
    if formula.office is None:
        return 1.0
    stacks = [*formula.office.iter(f"{MATHS}m", f"{MATHS}eqArr")]
    rows = max((len(stack) - 1 for stack in stacks), default=1)
    tall = {"nary": 2.6, "f": 1.9, "limLow": 1.5}
    used = [h for tag, h in tall.items() if formula.office.find(f".//{MATHS}{tag}") is not None]
    return max(rows, 1) * max(used, default=1.1)
