"""The pieces that a cell shows, whatever they are written into."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from pathlib import Path

from .tree import Node


@dataclass(kw_only=True)
class Block:
    """A piece of a page or a slide. On a slide, it appears after ``step`` key presses.

    An ``answer`` gives away a question or an exercise, as does all that appears with or after it.
    """

    step: int = 0
    answer: bool = False


@dataclass
class Prose(Block):
    """One paragraph, list, table, formula or box."""

    node: Node


@dataclass
class Markup(Block):
    """A cell's HTML output, usually a table, and the same as plain text."""

    node: Node
    text: str = ""


@dataclass
class Code(Block):
    """Source code."""

    text: str
    language: str = "python"


@dataclass
class Printed(Block):
    """What a cell printed. ``warning`` marks an error or the error stream."""

    text: str
    warning: bool = False


@dataclass
class Picture(Block):
    """An image. ``data`` is empty for a figure of a notebook that has not been run.

    A figure that is built up on its slide has a picture in ``stages`` for 0, 1, 2, … key presses.
    A named figure has its ``caption``, and as ``figure`` its notebook and its name.
    """

    data: bytes
    mime: str
    alt: str = ""
    size: dict[str, int] = field(default_factory=dict)
    stages: list[Picture] = field(default_factory=list)
    caption: list[Node] = field(default_factory=list)
    figure: tuple[Path, str] | None = None

    @property
    def uri(self) -> str:
        """The image as a data URI."""
        return f"data:{self.mime};base64,{base64.b64encode(self.data).decode()}"


@dataclass
class Widget(Block):
    """A widget's HTML, empty if it needs Python, and the picture that stands in for it."""

    html: str
    fallback: Picture | None = None
