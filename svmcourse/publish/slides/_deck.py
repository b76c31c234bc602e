"""What a deck holds, whatever format it is written in."""

from dataclasses import dataclass, field
from typing import Literal

from ..markdown.blocks import Block, Picture
from ..markdown.tree import Node, line


@dataclass
class Slide:
    """A slide. ``remarks`` say what its cells could not show.

    A ``cover`` is a title alone. ``role`` marks the slides that a plan adds: the cover of a
    "part" or of a "break", and the "outline", whose one block lists the parts. A break lasts
    ``minutes``.

    A plan names the slide by its ``id``. ``needs`` are the ids of the slides that it builds on, as
    "06/id" in another chapter, and ``point`` is its line in a lecture's summary.
    """

    title: Node = field(default_factory=line)
    blocks: list[Block] = field(default_factory=list)
    notes: list[Node] = field(default_factory=list)
    section: str = ""
    cover: bool = False
    remarks: list[str] = field(default_factory=list)
    role: Literal["", "part", "break", "outline"] = ""
    minutes: float = 0
    id: str = ""
    needs: tuple[str, ...] = ()
    point: list[Node] = field(default_factory=list)


@dataclass
class Deck:
    """A title slide, ``front``, and the slides after it.

    ``credit`` is a line of text and links for the title slide, if the deck draws on the course.
    """

    front: Slide
    slides: list[Slide]
    series: str = ""
    author: str = ""
    date: str = ""
    logo: Picture | None = None
    credit: Node | None = None

    @property
    def remarks(self) -> list[str]:
        """What no format of the deck can show."""
        return [remark for slide in (self.front, *self.slides) for remark in slide.remarks]
