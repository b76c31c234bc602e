"""Look after the folder of a sheet: no key goes into git, or lies beside another sheet."""

import re
from collections.abc import Collection
from pathlib import Path

from ..._utils.errors import CourseError
from .._output import ignore


def _bears(path: Path, code: str) -> bool:
    if path.suffix != ".pdf":
        return code.encode() in path.read_bytes()

    from pypdf import PdfReader
    from pypdf.errors import PyPdfError

    try:
        pages = PdfReader(path).pages[:1]
        return any(code in "".join(page.extract_text().split()) for page in pages)
    except PyPdfError:
        return False


def check_name(paths: Collection[Path], code: str, replaced: Collection[Path]) -> None:
    """Refuse a name if one of its files, other than those to be replaced, is not this sheet's."""
    others = [p for p in paths if p.is_file() and p not in replaced and not _bears(p, code)]
    if others:
        raise CourseError(
            f"Nothing was written: this name is taken by another sheet or a file of yours "
            f"({', '.join(map(str, others))}). Choose another --name, or move those files. "
            "With --force, those in the formats that you ask for are replaced."
        )


def ignore_key(folder: Path, name: str | None) -> None:
    """Add the key of this name, or all that have a default name, to the folder's .gitignore."""
    stem = "sheet-*" if name is None else re.sub(r"[*?\[]", r"\\\g<0>", name)
    ignore(folder, f"/{stem}-key.*")
