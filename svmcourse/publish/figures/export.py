"""Save the figures of the cached runs, without drawing them again from their data."""

import logging
import re
import shutil
from pathlib import Path
from typing import Any

import matplotlib

from ..._utils.errors import CourseError
from ..._utils.progress import progress_bar
from .._assets import mathjax_script
from .._output import check_folder, staged
from ..course import find_course
from ..markdown.html import line_html
from ..markdown.tree import line
from ..notebook.execute import cached_figure, execute_all
from ..notebook.lesson import NEW_SLIDE, read_source
from ..remarks import remark
from ._beamer import frame
from ._gallery import CATALOGUE, MATHJAX, Exhibit, catalogue, earlier, gallery
from ._projector import for_projector

_PNG_WIDTH = 1920
# The same figure gives the same bytes, and a PDF holds real fonts.
_SETTINGS = {"svg.hashsalt": "svmcourse", "svg.fonttype": "path", "pdf.fonttype": 42}
_METADATA: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def _exhibits(path: Path, formats: list[str], style: str) -> list[Exhibit]:
    """A notebook's figures. A frame takes the title of the figure's slide, or of its section."""
    lesson = read_source(path)
    section = slide = lesson.title
    included = "pdf" if "pdf" in formats else "png"
    exhibits = []
    for cell in lesson.cells:
        headings = [node for node in cell.prose if node.type == "heading"]
        section = next((node for node in headings if "section" in node.meta), section)
        if cell.mark in NEW_SLIDE:
            slide = next(iter(headings), section)
        if figure := cell.figure:
            if not re.fullmatch(r"\w[\w-]*", figure.name):
                raise CourseError(
                    f'{path.name}: the figure name "{figure.name}" cannot name a file. '
                    "Use letters, digits and hyphens."
                )
            for text in cell.named(cell.remarks):
                remark(text)
            lead = section if cell.mark in ("", "skip") else slide
            caption = line(*(part for node in cell.caption for part in (node, " ")))
            latex = frame(f"{figure.name}.{included}", lead, caption)
            place = (path.stem, line_html(lesson.title))
            described = (figure.name, line_html(caption), figure.alt)
            exhibits.append(Exhibit(*described, *place, latex, style, formats))
    return exhibits


def _save(path: Path, exhibit: Exhibit, folder: Path) -> None:
    figure, settings = cached_figure(path, exhibit.name)
    files = {f"{exhibit.name}.{suffix}" for suffix in exhibit.formats} | {exhibit.picture}
    (folder / exhibit.picture).parent.mkdir(exist_ok=True)
    chosen: dict[Any, Any] = settings | _SETTINGS
    with matplotlib.rc_context(chosen):
        if exhibit.style == "projector":
            for_projector(figure)
        for file in sorted(files):
            figure.savefig(
                folder / file,
                dpi=max(200, _PNG_WIDTH / figure.get_figwidth()),
                bbox_inches="tight",
                metadata=_METADATA.get(file.rpartition(".")[2]),
            )
    (folder / f"{exhibit.name}.tex").write_bytes(exhibit.frame.encode())


def _with_earlier(exhibits: list[Exhibit], out: Path) -> list[Exhibit]:
    """These and the folder's other figures, in the course's order and then by notebook."""
    names = {exhibit.name for exhibit in exhibits}
    order = {path.stem: place for place, path in enumerate(find_course().notebooks)}
    every = [*exhibits, *(one for one in earlier(out) if one.name not in names)]
    return sorted(every, key=lambda e: (order.get(e.notebook, len(order)), e.notebook, e.chapter))


def export(paths: list[Path], out: Path, formats: list[str], style: str, *, force: bool) -> int:
    """Write the figures of these notebooks, or nothing, and return their number."""
    check_folder(out)
    if formats == ["svg"]:  # pdfLaTeX cannot read SVG, so the frames need another file.
        formats = ["svg", "pdf"]
    found = {path: own for path in paths if (own := _exhibits(path, formats, style))}
    exhibits = [exhibit for own in found.values() for exhibit in own]
    names = [exhibit.name for exhibit in exhibits]
    if not names:
        raise CourseError(
            "These notebooks name no figure. Give a cell that draws the metadata "
            '{"svmcourse": {"figure": {"name": "my-figure", "caption": "…", "alt": "…"}}}.'
        )
    if twice := [name for name in names if names.count(name) > 1]:
        raise CourseError(f'Two figures are called "{twice[0]}". Rename one of them.')
    execute_all(found)
    # fontTools remarks on the dates in Matplotlib's fonts, which do no harm.
    logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)
    with staged(out, force=force) as stage:
        for path, own in progress_bar("Writing figures", "notebooks", iterable=found.items()):
            for exhibit in own:
                _save(path, exhibit, stage)
        shown = _with_earlier(exhibits, out)
        (stage / CATALOGUE).write_bytes(catalogue(shown).encode())
        (stage / "index.html").write_bytes(gallery(shown).encode())
        shutil.copyfile(mathjax_script(), stage / MATHJAX)
    return len(names)
