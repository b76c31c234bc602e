"""The credit that CC BY 4.0 asks for: the authors, the licence, and whether anything changed."""

from collections.abc import Iterable

from ..._utils.content import notebook_of
from ..._utils.words import tr
from .._packing import content_digest, originals
from ..markdown.tree import Node, branch, line
from ..notebook.lesson import Lesson

_LICENCE = "creativecommons.org/licenses/by/4.0"
_COURSE = "Support Vector Machines and Kernel Methods"


def credit(lessons: Iterable[Lesson], *, whole: bool) -> Node | None:
    """The line for a deck, unless it has nothing of ours. A ``whole`` deck is one notebook's own.

    Ours are known by their names, and a renamed copy by its metadata.
    """
    known = {name.rpartition("/")[2]: original.content for name, original in originals().items()}
    ours = [one.path for one in lessons if one.credited or notebook_of(one.path).name in known]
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
