"""What a deck holds, whatever format it is written in."""

from dataclasses import dataclass, field

from ..markdown.blocks import Block, Picture
from ..markdown.tree import Node, line


@dataclass
class Slide:
    """A slide. A ``cover`` opens a chapter, and ``remarks`` say what its cells could not show."""

    title: Node = field(default_factory=line)
    blocks: list[Block] = field(default_factory=list)
    notes: list[Node] = field(default_factory=list)
    section: str = ""
    cover: bool = False
    remarks: list[str] = field(default_factory=list)


@dataclass
class Deck:
    """A title slide, ``front``, and the slides after it."""

    front: Slide
    slides: list[Slide]
    series: str = ""
    author: str = ""
    date: str = ""
    logo: Picture | None = None

    @property
    def remarks(self) -> list[str]:
        """What no format of the deck can show."""
        return [remark for slide in (self.front, *self.slides) for remark in slide.remarks]
