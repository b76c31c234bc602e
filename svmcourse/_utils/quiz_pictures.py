"""Find and embed the pictures of a quiz."""

import base64
import re
import tomllib
from pathlib import Path

_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    # A browser draws no SVG file that lacks its namespace.
    "svg+xml": rb"(?!.*<html).*<svg[^>]*http://www.w3.org/2000/svg",
}


def data_uri(path: Path) -> str:
    """A picture as text that a page can hold."""
    if not path.is_file():
        raise ValueError(f"there is no picture {path}. Put it there, or correct its name.")
    data = path.read_bytes()
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data[:4096], re.DOTALL):
            return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    raise ValueError(f"a browser cannot show {path}. Save it as PNG, JPEG or SVG.")


def picture_file(quiz: Path, name: str) -> Path | None:
    """The path that a question's ``picture`` names; None if it is outside the quiz's folder."""
    path = Path(name.replace("\\", "/"))
    return None if path.anchor or ".." in path.parts or ":" in name else quiz.parent / path


def quiz_pictures(quiz: Path) -> list[Path]:
    """The files that a quiz shows. Its mistakes are passed over: reading it reports them."""
    try:
        tables = tomllib.loads(quiz.read_text(encoding="utf-8-sig"))["question"]
        paths = {picture_file(quiz, table["picture"]) for table in tables if "picture" in table}
        return sorted(path for path in paths if path and path.is_file())
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []
