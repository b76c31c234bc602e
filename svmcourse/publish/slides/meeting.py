"""A class meeting: what its plan asks for, in order."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..._utils.words import ENGLISH
from ..markdown.blocks import Picture
from ._written import Written

Role = Literal["part", "break", "outline", "summary"]


@dataclass(frozen=True)
class Excerpt:
    """Slides of a notebook, a quiz file or some Markdown; ``place`` is where a plan asks for them.

    ``chosen`` and ``without`` hold ids, and no choice means the whole deck. A ``cover`` is the
    title alone. The rest is the plan's own: ``text`` takes the place of a figure's caption.
    """

    source: Path | Written
    chosen: tuple[str, ...] | None = None
    without: tuple[str, ...] = ()
    cover: bool = False
    title: str = ""
    text: Written | None = None
    notes: Written | None = None
    point: Written | None = None
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class Added:
    """A slide that the plan makes itself. Only a break has ``minutes``."""

    role: Role
    title: str = ""
    minutes: float = 0
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class Meeting:
    """One deck. ``name`` is its file's stem, and ``minutes`` the length of its slot.

    ``known`` is what its audience has seen before; None if that is not to be checked.
    """

    name: str
    items: tuple[Excerpt | Added, ...]
    title: str = ""
    series: str = ""
    author: str = ""
    date: str = ""
    logo: Picture | None = None
    minutes: float | None = None
    lang: str = ENGLISH
    known: tuple[Excerpt, ...] | None = None

    @property
    def notebooks(self) -> list[Path]:
        """The notebooks that it draws on."""
        sources = dict.fromkeys(item.source for item in self.items if isinstance(item, Excerpt))
        return [one for one in sources if isinstance(one, Path) and one.suffix.lower() == ".ipynb"]
