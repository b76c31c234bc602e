"""Write a sheet and its key to a folder."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from ...problems import Sheet
from .._output import staged
from . import FORMATS
from ._folder import check_name, ignore_key
from ._latex import Latex, remark_on_characters
from ._markdown import Markdown


def _write(sheet: Sheet, path: Path, *, key: bool) -> None:
    if source := {".md": Markdown(), ".tex": Latex()}.get(path.suffix):
        path.write_bytes(source.render(sheet, key=key).encode())
        return
    from ._html import print_sheet, sheet_html  # Only these need the "book" extra.

    if path.suffix == ".pdf":
        print_sheet(sheet, path, key=key)
    else:
        path.write_bytes(sheet_html(sheet, key=key).encode())


def write_sheet(
    sheet: Sheet, out: Path, formats: Iterable[str], name: str | None, *, force: bool
) -> list[Path]:
    """Write the sheet and its key in every format, or nothing, and return the paths."""
    stem = name or f"sheet-{sheet.code}"
    paths = {(e, key): out / f"{stem}{'-key' * key}.{e}" for e in FORMATS for key in (False, True)}
    wanted = {which: paths[which] for which in product(formats, (False, True))}
    if name:
        check_name(paths.values(), sheet.code, replaced=wanted.values() if force else ())
    with staged(out, force=force) as stage:
        for (_, key), path in wanted.items():
            _write(sheet, stage / path.name, key=key)
        ignore_key(out, name)
    if ("tex", False) in wanted:
        remark_on_characters([sheet])
    return list(wanted.values())
