"""Write a sheet and its key to a folder."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from ...problems import Sheet
from .._output import staged
from ._folder import check_name, ignore_key
from ._html import Html
from ._latex import Latex
from ._markdown import Markdown

_FORMATS = {"html": Html(), "md": Markdown(), "tex": Latex(), "pdf": Html()}


def _print(html: str, pdf: Path, footer: str) -> None:
    from .._browser import print_pdf, printable  # Only a PDF needs Playwright.

    numbers = '<span class="pageNumber"></span> of <span class="totalPages"></span>'
    style = "width: 100%; text-align: center; font: 8pt serif"
    with printable(html, pdf.parent) as page:
        print_pdf(
            page,
            pdf,
            display_header_footer=True,
            header_template="<span></span>",
            footer_template=f'<div style="{style}">{footer}, page {numbers}</div>',
        )


def write_sheet(
    sheet: Sheet, out: Path, formats: Iterable[str], name: str | None, *, force: bool
) -> list[Path]:
    """Write the sheet and its key in every format, or nothing, and return the paths."""
    stem = name or f"sheet-{sheet.code}"
    paths = {(e, key): out / f"{stem}{'-key' * key}.{e}" for e in _FORMATS for key in (False, True)}
    wanted = {which: paths[which] for which in product(formats, (False, True))}
    if name:
        check_name(paths.values(), sheet.code, replaced=wanted.values() if force else ())
    with staged(out, force=force) as stage:
        for (extension, key), path in wanted.items():
            text = _FORMATS[extension].render(sheet, key=key)
            if extension == "pdf":
                _print(text, stage / path.name, sheet.stamp(key=key))
            else:
                (stage / path.name).write_bytes(text.encode())
        ignore_key(out, name)
    return list(wanted.values())
