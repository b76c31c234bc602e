"""Print the bound book, number its contents and give it bookmarks."""

import logging
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from .._browser import find_browser, print_pdf, printable
from .._output import staged
from ..course import Course
from ..site.build import sphinx_pages
from ._bind import Heading, bind

_ADVICE = "If it ran out of memory, print some chapters at a time, as in: svmcourse pdf 1 2 3"
_WIDGETS_STARTED = "!document.querySelector('.svm-host:not(:has(.svm-widget))')"
_NUMBER_CONTENTS = """(numbers) => document.querySelectorAll(".contents a").forEach((line) => {
    line.querySelector(".number").textContent = numbers[line.getAttribute("href").slice(1)] ?? "";
})"""

#: The index of the page on which each link target lies, and its height there.
Places = dict[str, tuple[int, float]]


def _places(pdf: Path) -> Places:
    reader = PdfReader(pdf)
    return {
        unquote(name.lstrip("/")): (reader.get_destination_page_number(at) or 0, float(at.top or 0))
        for name, at in reader.named_destinations.items()
    }


def _print(html: str, pdf: Path) -> Places:
    """Only printing tells where the pages break, so the contents are numbered in between."""
    with printable(html, pdf.parent, ready=_WIDGETS_STARTED, advice=_ADVICE) as page:
        page.add_script_tag(path=Path(__file__).with_name("shrink.js"))
        print_pdf(page, pdf)
        places = _places(pdf)
        page.evaluate(_NUMBER_CONTENTS, {name: at[0] + 1 for name, at in places.items()})
        print_pdf(page, pdf)
    return places


def _bookmark(writer: PdfWriter, headings: list[Heading], places: Places, parent: Any) -> None:
    for heading in headings:
        index, top = places[heading.target]
        mark = writer.add_outline_item(
            title=heading.text,
            page_number=index,
            parent=parent,
            fit=Fit.xyz(top=top),
            is_open=parent is None,
        )
        _bookmark(writer, heading.below, places, mark)


def write_book(course: Course, target: Path, only: list[Path], paper: str, *, force: bool) -> int:
    """Write the book, or ``only`` some chapters of it, and return the number of pages."""
    find_browser()
    title, author = (str(course.config.get(key) or "") for key in ("title", "author"))
    with (
        staged(target.parent, force=force) as stage,
        tempfile.TemporaryDirectory(dir=stage) as folder,
    ):
        site = Path(folder)
        sphinx_pages(course, site, only=only)
        html, outline = bind(site, title, author, paper, front=not only)
        print("Printing", file=sys.stderr, flush=True)
        places = _print(html, site / "bound.pdf")
        # pypdf remarks that its copy has more objects than the original, which does no harm.
        logging.getLogger("pypdf._writer").setLevel(logging.ERROR)
        writer = PdfWriter(clone_from=site / "bound.pdf")
        _bookmark(writer, outline, places, None)
        writer.add_metadata({"/Title": title, "/Author": author})
        writer.page_mode = "/UseOutlines"
        writer.write(stage / target.name)
    return len(writer.pages)
