"""The pictures that must travel with a quiz file."""

import tomllib
from pathlib import Path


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
