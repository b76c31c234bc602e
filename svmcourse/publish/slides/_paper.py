"""Print a deck: a page for each step, to present, or several slides to a page, to hand out."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pypdf import PdfWriter

from ..._utils.words import tr
from .._browser import print_pdf, printable, settle
from ..markdown.blocks import Block, Picture, Widget
from ..markdown.tree import plain
from ..remarks import remark
from ._answers import answer_step, before, question_figures
from ._deck import Deck, Slide
from ._quiz import on_paper
from .html import READY, overflowing_slides, render_deck

_MILLIMETRES = {"a4": (210, 297), "letter": (215.9, 279.4)}
#: Rows and columns, for each number of slides on a page.
_GRIDS = {2: (2, 1), 3: (3, 1), 4: (2, 2), 6: (3, 2)}
_PLAYERS = """() => [...document.querySelectorAll(".frame:has(iframe, video, audio)")].map(
    (frame) => frame.dataset.number)"""


class Sheet(NamedTuple):
    """A page of a handout: its size in millimetres, and its grid of slides."""

    width: float
    height: float
    rows: int
    columns: int


class _Numbered(NamedTuple):
    number: int
    slide: Slide


def sheet_of(paper: str, per_page: int) -> Sheet:
    """The page, turned whichever way makes its slides larger."""
    (width, height), (rows, columns) = _MILLIMETRES[paper], _GRIDS[per_page]
    if rows == columns:
        width, height = height, width
    return Sheet(width, height, rows, columns)


def _numbered(deck: Deck) -> Iterator[_Numbered]:
    """The slides with their numbers on screen, so the questions of a live quiz share one."""
    yield _Numbered(1, deck.front)
    for number, whole in enumerate(deck.slides, 2):
        for slide in on_paper(replace(deck, slides=[whole])).slides:
            yield _Numbered(number, slide)


def _finished(block: Block, answer: float, withheld: set[tuple[Path, str]]) -> Block:
    """A block as it last stands before the key press ``answer``."""
    if isinstance(block, Widget) and block.fallback and block.fallback.figure not in withheld:
        block = replace(block.fallback, step=block.step, stages=[])
    if isinstance(block, Picture):
        block = replace(block if answer == math.inf else before(block, answer), stages=[])
    return block


def _for_students(deck: Deck) -> Iterator[_Numbered]:
    withheld = question_figures(deck)
    for number, slide in _numbered(deck):
        answer = answer_step(slide)
        if slide.role != "break" and answer > 0:
            blocks = [_finished(b, answer, withheld) for b in slide.blocks if b.step < answer]
            yield _Numbered(number, replace(slide, blocks=blocks))


def _bookmark(writer: PdfWriter, slides: list[_Numbered], starts: list[dict[str, Any]]) -> None:
    """A bookmark for each slide, under that of its part. ``starts`` are from paper.js."""
    part = None
    for (number, slide), start in zip(slides, starts, strict=True):
        title = " ".join(start["title"].split()) or tr("Slide {number}", number=number)
        if slide.role == "part":
            part = writer.add_outline_item(title=title, page_number=start["page"])
        else:
            writer.add_outline_item(title=title, page_number=start["page"], parent=part)


def print_deck(deck: Deck, path: Path, name: str, sheet: Sheet | None = None) -> int:
    """Write the PDF to present or, on a ``sheet``, the handout. Return the number of pages."""
    slides = list(_for_students(deck) if sheet else _numbered(deck))
    html = render_deck("paper.html", deck, {}, slides=slides, sheet=sheet)
    with printable(html, path.parent, ready=READY, media="print") as page:
        for fault in overflowing_slides(page):
            remark(f"{name}, {fault}. Shorten or split it.")
        for number in page.evaluate(_PLAYERS):
            remark(f"{path.name}, slide {number}: a PDF cannot show an embedded player.")
        starts = page.evaluate("paper.paginate()")
        settle(page)
        print_pdf(page, path, tagged=True)
    writer = PdfWriter(path, incremental=True)
    _bookmark(writer, slides, starts)
    if not sheet:  # A viewer then counts slides, not pages.
        firsts = pairwise([*(start["page"] for start in starts), len(writer.pages)])
        for (number, _), (first, end) in zip(slides, firsts, strict=True):
            writer.set_page_label(first, end - 1, prefix=str(number))
    writer.add_metadata({"/Title": plain(deck.front.title), "/Author": deck.author})
    writer.write(path)
    return len(writer.pages)
