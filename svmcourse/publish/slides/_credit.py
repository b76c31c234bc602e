"""The credit that CC BY 4.0 asks for: the authors, the licence, and whether anything changed."""

from collections.abc import Container, Iterable
from pathlib import Path

from ..._utils.content import notebook_of
from ..._utils.words import tr
from .._packing import content_digest, originals
from ..markdown.tree import Node, branch, line
from ..notebook.lesson import Lesson

_LICENCE = "creativecommons.org/licenses/by/4.0"
_COURSE = "Support Vector Machines and Kernel Methods"


def _is_named(path: Path, known: Container[str]) -> bool:
    if path.name[0].isdigit():
        return notebook_of(path).name in known
    return path.name in known and any((p / "_toc.yml").exists() for p in path.resolve().parents[:2])


def credit(lessons: Iterable[Lesson], *, whole: bool) -> Node | None:
    """The line for a deck, unless it has nothing of ours. A ``whole`` deck is one notebook's own.

    A chapter is known by its name, or if renamed by its metadata. A name such as data.ipynb is
    ours only within a course.
    """
    known = {name.rpartition("/")[2]: one.content for name, one in originals().items()}
    ours = [one.path for one in lessons if one.credited or _is_named(one.path, known)]
    if not ours:
        return None
    if whole and known.get(ours[0].name) == content_digest(ours[0]):
        text = tr("From “{course}” by the svmcourse authors.", course=_COURSE)
    else:
        text = tr(
            "Adapted from “{course}” by the svmcourse authors: selected, reordered or added to.",
            course=_COURSE,
        )
    link = branch("link", "a", line(_LICENCE).children, attrs={"href": f"https://{_LICENCE}/"})
    return line(f"{text} CC BY 4.0, ", link)
