"""The error that the command line reports without a traceback, and hints for its messages."""

from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path


class CourseError(Exception):
    """Something the user can mend. The message names the cause and the remedy."""


def guess(name: str, choices: Collection[str]) -> str:
    """A question that names the choice that was probably meant; empty if none is close."""
    return "".join(f'Did you mean "{one}"?' for one in get_close_matches(name.lower(), choices, 1))


def nearest(name: str, choices: Collection[str], plural: str) -> str:
    """A sentence that names the choice that was probably meant, or else all of them."""
    return guess(name, choices) or f"The {plural} are: {', '.join(choices)}."


def nearest_file(missing: Path) -> str:
    """The same among the files of its kind in its folder; empty if there are none."""
    others = sorted(path.name for path in missing.parent.glob("*") if path.suffix == missing.suffix)
    return nearest(missing.name, others, "files there") if others else ""
