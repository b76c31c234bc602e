"""Write the decks of some meetings to a folder."""

from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from ..._utils.errors import CourseError
from ..._utils.progress import progress_bar
from ..._utils.words import speaking
from .._browser import find_browser, launch
from .._output import check_folder, staged
from ..notebook.execute import execute_all, executed
from ..notebook.lesson import read
from ._answers import answer_step
from ._beamer.write import write_beamer
from ._deck import Deck
from ._paper import Sheet, print_deck, sheet_of
from ._pptx.template import open_template
from ._pptx.write import write_pptx
from ._quiz import on_paper
from .html import deck_html
from .lecture import assemble
from .listing import duration
from .meeting import Meeting

_ENDINGS = {
    "html": ".html",
    "pdf": ".pdf",
    "handout": "-handout.pdf",
    "pptx": ".pptx",
    "beamer": "-beamer",
}


class Written(NamedTuple):
    """A deck's number of slides, its estimated duration in words, and its files.

    A file comes with its length, such as "43 pages", if that is not the number of slides.
    """

    slides: int
    duration: str
    files: dict[Path, str]


def _write(deck: Deck, kind: str, path: Path, template: Path | None, sheet: Sheet) -> str:
    """Write one format, and return its length as `Written` gives it."""
    if kind == "html":
        path.write_bytes(deck_html(deck).encode())
        return ""
    if kind in ("pdf", "handout"):
        name = path.name.removesuffix(_ENDINGS[kind])
        pages = print_deck(deck, path, name, sheet if kind == "handout" else None)
        cut = [str(n) for n, slide in enumerate(deck.slides, 2) if answer_step(slide) == 0]
        lacks = f"; left out as answers: slide {', '.join(cut)}" * bool(cut and kind == "handout")
        return f"{pages} page{'s' * (pages > 1)}{lacks}"
    printed = on_paper(deck)
    if kind == "pptx":
        write_pptx(printed, path, template)
    else:
        write_beamer(printed, path)
    count = len(printed.slides)
    return f"{count + 1} slides, with one for each quiz question" * (count != len(deck.slides))


def _check_names(meetings: list[Meeting], formats: list[str]) -> None:
    names = Counter(one.name.lower() + _ENDINGS[kind] for one in meetings for kind in formats)
    for name in (name for name, count in names.items() if count > 1):
        raise CourseError(f"Two decks would be written to {name}. Rename one of their sources.")


def write_decks(
    meetings: list[Meeting],
    out: Path,
    formats: list[str],
    template: Path | None,
    *,
    force: bool,
    paper: str,
    per_page: int,
) -> list[Written]:
    """Write every deck in every format, or nothing."""
    # Whatever can be refused is refused before the notebooks run.
    check_folder(out)
    _check_names(meetings, formats)
    sheet = sheet_of(paper, per_page)
    if prints := "pdf" in formats or "handout" in formats:
        find_browser()
    if template:
        open_template(template)
    for code in dict.fromkeys(meeting.lang for meeting in meetings):
        with speaking(code):
            execute_all({p: None for one in meetings if one.lang == code for p in one.notebooks})
    written = []
    with staged(out, force=force) as stage, launch() if prints else nullcontext():
        for meeting in progress_bar("Writing decks", "decks", iterable=meetings):
            files = {}
            with speaking(meeting.lang):
                deck = assemble(meeting, lambda path: read(executed(path), path))
                for kind in formats:
                    name = meeting.name + _ENDINGS[kind]
                    files[out / name] = _write(deck, kind, stage / name, template, sheet)
            written.append(Written(len(deck.slides) + 1, duration(meeting), files))
    return written
