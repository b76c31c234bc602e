"""A question as any learning platform sees it. Names and labels are plain text; the rest is HTML.

A formula is a ``span`` of class ``math``, and a picture a data URI, as `markdown.html` writes them.
"""

import html
import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

_DATA_URI = re.compile(r'(?<= src=")data:image/(?P<kind>[a-z]+)[^;"]*;base64,(?P<data>[^"]*)')
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Reply(NamedTuple):
    """Something that a student may type or choose, and what they are then told.

    A number fits within `tolerance`. A general slip, such as a lost sign, is not `is_typical`.
    """

    value: float | str
    feedback: str = ""
    is_right: bool = False
    tolerance: float = 0.0
    is_typical: bool = True


class Field(NamedTuple):
    """One box. What is typed in it gets the first reply that fits, so the right one is first.

    The values of a "choice" or of "several" are HTML, and those of a "text" plain, in any case.
    """

    label: str
    kind: Literal["number", "text", "choice", "several"]
    replies: Sequence[Reply]
    is_set: bool = False

    @property
    def right(self) -> Reply:
        return next(reply for reply in self.replies if reply.is_right)


class Part(NamedTuple):
    """A value, vector or matrix, row by row. A quiz's has no label."""

    label: str
    fields: Sequence[Field]
    columns: int = 1


class Step(NamedTuple):
    """Its parts share its marks equally. One that only asks for an argument has none."""

    prompt: str
    marks: int
    parts: Sequence[Part]


class Question(NamedTuple):
    """`advice` is for a wrong answer whose cause is not known, and `solution` for everyone."""

    name: str
    setting: str
    steps: Sequence[Step]
    solution: str = ""
    advice: str = ""
    hints: Sequence[str] = ()
    #: Whether its prompt already says how to answer.
    is_explained: bool = False

    @property
    def fields(self) -> list[Field]:
        return [field for step in self.steps for part in step.parts for field in part.fields]

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps if step.parts)


class Essay(NamedTuple):
    """A question that a person marks."""

    name: str
    prompt: str
    marks: int


class Pool(NamedTuple):
    """Questions that belong together. If they are variants, each student gets one."""

    section: str
    name: str
    questions: Sequence[Question]
    are_variants: bool = False
    essay: Essay | None = None


def text(plain: str) -> str:
    """Plain text as HTML in which a platform's MathJax finds no formula."""
    escaped = html.escape(plain, quote=False)
    return re.sub(r"\\(?=[(\[])|\$(?=\$)", r"<span>\g<0></span>", escaped)


def note(plain: str) -> str:
    """A paragraph that says how to answer, or where a question is from."""
    return f"<p><em>{text(plain)}</em></p>" if plain else ""


def laid_out(part: Part, boxes: Sequence[str]) -> str:
    """A part's label, with the box of each field in its place."""
    label = f"<strong>{text(part.label)}</strong> " if part.label else ""
    if len(boxes) == 1:
        return f"<p>{label}{boxes[0]}</p>"
    if len(boxes) == part.columns:
        return f"<p>{label}( {' , '.join(boxes)} )</p>"
    rows = (boxes[at : at + part.columns] for at in range(0, len(boxes), part.columns))
    cells = "".join(f"<tr>{''.join(f'<td>{box}</td>' for box in row)}</tr>" for row in rows)
    return f"<p>{label}</p><table>{cells}</table>"


def with_files(markup: str, store: Callable[[str, str], str]) -> str:
    """Give each picture the address that `store` returns for its file's ending and its base 64."""
    return _DATA_URI.sub(lambda found: store(found["kind"], found["data"]), markup)


def fit_for_xml(document: str) -> str:
    """Replace the control characters that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", document)
