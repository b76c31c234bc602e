"""Pictures as the files that pdfLaTeX reads: PDF for what is drawn, and else PNG or JPEG."""

import hashlib
import io
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import matplotlib
import PIL.Image
import PIL.ImageOps

from ...._utils.errors import CourseError
from ...markdown.blocks import Picture
from ...notebook.execute import cached_figure

_WIDEST = 12  # inches, at a bitmap's natural size


def _drawn(notebook: Path, name: str, stages: int) -> list[bytes]:
    """A named figure as a PDF, after one for each of its earlier stages with the same bounds."""
    figure, settings = cached_figure(notebook, name)
    marks = {part: re.fullmatch(r"step-(\d\d?)", str(part.get_gid())) for part in figure.findobj()}
    due = {part: int(mark[1]) for part, mark in marks.items() if mark and part.get_visible()}
    files = []
    with matplotlib.rc_context(cast(Any, settings)):
        figure.draw_without_rendering()
        bounds = figure.get_tightbbox().padded(0.05)
        figure.set_layout_engine("none")
        for presses in [*range(stages - 1), 99]:
            for part, number in due.items():
                part.set_visible(number <= presses)
            pdf, undated = io.BytesIO(), {"CreationDate": None}
            figure.savefig(pdf, format="pdf", dpi=200, bbox_inches=bounds, metadata=undated)
            files.append(pdf.getvalue())
    return files


def _printed(svg: Picture) -> bytes:
    """An SVG as the browser prints it, without the time of printing."""
    from ..._browser import launch

    with launch() as browser, browser.new_context() as context:
        page = context.new_page()
        page.set_content(f'<body style="margin: 0"><img style="display: block" src="{svg.uri}">')
        size = page.locator("img").evaluate("(image) => [image.width, image.height]")
        pdf = page.pdf(width=f"{size[0] + 1}px", height=f"{size[1] + 1}px", page_ranges="1")
    return re.sub(rb"(?<=Date \(D:)\d{14}", b"20000101000000", pdf)


def _converted(picture: Picture) -> tuple[str, bytes]:
    """The ending and the content of a picture's file. A bitmap is turned upright."""
    if picture.mime == "image/svg+xml":
        return "pdf", _printed(picture)
    bitmap = PIL.ImageOps.exif_transpose(PIL.Image.open(io.BytesIO(picture.data)))
    dpi = max(float(bitmap.info.get("dpi", [0])[0]), 96, max(bitmap.size) / _WIDEST)
    if bitmap.mode.startswith("I"):  # 16 bits of grey, which a conversion would clip
        bitmap = bitmap.convert("I").point(lambda grey: grey / 256)
    file = io.BytesIO()
    if picture.mime == "image/jpeg":
        bitmap.convert("RGB").save(file, "JPEG", quality=95, dpi=(dpi, dpi))
        return "jpg", file.getvalue()
    bitmap.convert("RGBA" if bitmap.has_transparency_data else "RGB").save(
        file, "PNG", dpi=(dpi, dpi)
    )
    return "png", file.getvalue()


def picture_files(picture: Picture) -> dict[str, bytes]:
    """A file for each stage of a picture, by name. The last shows all of it."""
    stem = f"picture-{hashlib.sha256(picture.data).hexdigest()[:8]}"
    files = []
    if picture.figure:
        stem = re.sub(r"[^A-Za-z0-9-]+", "-", picture.figure[1])
        with suppress(CourseError):  # If it cannot be drawn again, its bitmap serves.
            files = [("pdf", pdf) for pdf in _drawn(*picture.figure, len(picture.stages))]
    files = files or [_converted(stage) for stage in picture.stages or [picture]]
    stems = [*(f"{stem}-step{number}" for number in range(1, len(files))), stem]
    return {f"{name}.{end}": data for name, (end, data) in zip(stems, files, strict=True)}
