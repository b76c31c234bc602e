"""Take out of the appendices what serves only the chapters that an edition lacks."""

import re
from collections.abc import Callable

from ..._utils.words import tr
from ..notebook.lesson import read_source
from ..scope.kept import Scope, full_course
from ..scope.wording import MENTION, cited, narrowed
from ._terms import term_keys

_LAST_CELL = re.compile(r"(?m)^(\|.*\| )(chapters? \d[^|\n]*?) \|$(\n?)")
_FORMULA = re.compile(r"\$+([^$]+)\$+")
_PAPER = re.compile(r"([^,\n]+), .*?\((\d{4})\)\. ")


def fitted_appendix(scope: Scope, name: str, cells: list[str]) -> list[str]:
    """The Markdown cells of the page with this name."""
    lacks_definitions = name == "appendices/glossary" and "refresher" in scope.absent
    if name not in _FITTERS or not (scope.lacks_chapters or lacks_definitions):
        return cells
    pages = (p for part in scope.parts for p in part.pages if p.suffix == ".ipynb")
    lessons = (read_source(p) for p in pages if p in scope.chapters or p.stem == "refresher")
    taught = "\n".join(cell.source for lesson in lessons for cell in lesson.cells)
    return list(map(_FITTERS[name](scope, taught), cells))


def fitted_formulas(scope: Scope, text: str) -> str:
    """The formula sheet, whose entries open with the box or the chapter that they are from."""

    def entry(text: str) -> str:
        lead = re.match(r"- \*\*(.+?)\.\*\*", text)
        return "" if lead and lead[1] in scope.absent else text

    return _paragraphs(text, entry) if scope.absent else text


def _glossary(scope: Scope, taught: str) -> Callable[[str], str]:
    """A term that the edition uses without defining it needs its entry all the more."""
    words = f"-{term_keys(re.sub('[()]', ' ', taught))[0]}-"

    def entry(text: str) -> str:
        definition, _, place = text.rpartition(" See ")
        sources = cited(place) or re.findall(r"\[(\w+)\]", place)
        if not definition or scope.absent.isdisjoint(sources):
            return text
        keys = (key for term in re.findall(r"\*\*(.+?)\*\*", text) for key in term_keys(term))
        return definition if any(f"-{key}-" in words for key in keys) else ""

    return lambda cell: _paragraphs(cell, entry)


def _reading(scope: Scope, taught: str) -> Callable[[str], str]:
    """A paper stays if the edition cites it, or if its note is about one of the chapters."""

    def paper(text: str) -> str:
        if not (found := _PAPER.match(text)):
            return text
        labels = set(cited(text))
        is_cited = re.search(rf"{re.escape(found[1])}\b.{{0,100}}?\b{found[2]}\b", taught)
        if labels - scope.absent:
            return narrowed(scope, text) if labels & scope.absent else text
        if is_cited and (mention := MENTION.search(text)):
            start, end = text.rfind(". ", 0, mention.start()), text.find(".", mention.end())
            return text[:start] + text[end:]
        return text if is_cited else ""

    return lambda cell: _paragraphs(cell, paper) if cell.startswith("## Papers") else cell


def _notation(scope: Scope, taught: str) -> Callable[[str], str]:
    """The first chapter's symbols stay, and any other that a later chapter uses.

    A second meaning, in the table of three columns, holds only where the table says.
    """
    formulae = " ".join(_FORMULA.findall(taught))

    def is_used(formula: str) -> bool:
        symbol = re.escape(re.split(r" =| \\in|\(", formula)[0])
        return re.search(rf"(?<![\\A-Za-z]){symbol}(?![A-Za-z])", formulae) is not None

    def row(found: re.Match[str]) -> str:
        _, symbols, *others = found[1].split("|")
        first = int(re.findall(r"\d+", found[2])[0])
        is_needed = first < max(scope.ours) and any(map(is_used, _FORMULA.findall(symbols)))
        return _row(scope, found, "" if len(others) > 2 and (first == 1 or is_needed) else None)

    return lambda cell: re.sub(r"(?m)^\|.*\n\|[-|]+\n(?!\|)", "", _LAST_CELL.sub(row, cell))


def _data(scope: Scope, _: str) -> Callable[[str], str]:
    """Every set stays, with its terms, because the library still hands it out."""
    return lambda cell: _LAST_CELL.sub(lambda row: _row(scope, row, tr("the library only")), cell)


def _row(scope: Scope, found: re.Match[str], otherwise: str | None) -> str:
    """A row whose last cell lists chapters. If none is there, it has ``otherwise`` or goes."""
    if scope.absent.isdisjoint(cited(found[2])):
        return found[0]
    listed = re.sub(r"chapter (\d+) onwards", rf"chapters \1 to {max(full_course())}", found[2])
    labels = cited(listed)
    chapters = otherwise if scope.absent.issuperset(labels) else narrowed(scope, listed)
    return "" if chapters is None else f"{found[1]}{chapters} |{found[3]}"


def _paragraphs(cell: str, fit: Callable[[str], str]) -> str:
    """A cell with each paragraph or list item fitted, less the headings left with none."""
    kept: list[str] = []
    below = 1
    for text in reversed([*filter(None, map(fit, re.split(r"\n\n(?! )", cell)))]):
        level = len(text) - len(text.lstrip("#")) or 9
        if level in (1, 9) or level < below:
            kept.insert(0, text)
            below = level
    return "\n\n".join(kept)


_FITTERS = {
    "appendices/glossary": _glossary,
    "appendices/reading": _reading,
    "appendices/notation": _notation,
    "appendices/data": _data,
}
