"""Write the decks of some meetings to a folder."""

from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from ..._utils.progress import progress_bar
from .._browser import find_browser, launch, print_pdf, printable
from .._output import check_folder, staged
from ..notebook.execute import execute_all, executed
from ..notebook.lesson import read
from ..remarks import remark
from ._deck import Deck
from ._pptx.template import open_template
from ._pptx.write import write_pptx
from .html import READY, deck_html, overflowing_slides
from .lecture import Meeting, assemble
from .listing import duration


class Written(NamedTuple):
    """A deck's number of slides, its estimated duration in words, and its files."""

    slides: int
    duration: str
    files: list[Path]


def _write(deck: Deck, path: Path, template: Path | None) -> None:
    if path.suffix == ".pptx":
        write_pptx(deck, path, template)
    elif path.suffix == ".html":
        path.write_bytes(deck_html(deck).encode())
    else:
        with printable(deck_html(deck), path.parent, ready=READY) as page:
            for fault in overflowing_slides(page):
                remark(f"{path.stem}, {fault}. Shorten or split it.")
            for number, frame in enumerate(page.locator(".frame").all(), 1):
                if frame.locator("iframe, video, audio").count():
                    remark(f"{path.name}, slide {number}: a PDF cannot show an embedded player.")
            print_pdf(page, path, outline=True, tagged=True)


def write_decks(
    meetings: list[Meeting], out: Path, formats: list[str], template: Path | None, *, force: bool
) -> list[Written]:
    """Write every deck in every format, or nothing."""
    # Whatever can be refused is refused before the notebooks run.
    check_folder(out)
    if "pdf" in formats:
        find_browser()
    if template:
        open_template(template)
    execute_all(dict.fromkeys(part.path for meeting in meetings for part in meeting.parts))
    written = []
    with staged(out, force=force) as stage, launch() if "pdf" in formats else nullcontext():
        for meeting in progress_bar("Writing decks", "decks", iterable=meetings):
            deck = assemble(meeting, lambda path: read(executed(path), path))
            names = [f"{meeting.name}.{suffix}" for suffix in formats]
            for name in names:
                _write(deck, stage / name, template)
            files = [out / name for name in names]
            written.append(Written(len(deck.slides) + 1, duration(meeting), files))
    return written
