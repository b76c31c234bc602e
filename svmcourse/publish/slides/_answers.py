"""What a slide shows while its question is still open."""

import math
from dataclasses import replace
from pathlib import Path

from ..markdown.blocks import Picture
from ._deck import Deck, Slide


def answer_step(slide: Slide) -> float:
    """The key press that gives a slide's answer away; infinite if it has none."""
    return min((block.step for block in slide.blocks if block.answer), default=math.inf)


def before(picture: Picture, step: float) -> Picture:
    """A figure as it stands until that key press, without the words that describe all of it."""
    shown = [stage for press, stage in enumerate(picture.stages, picture.step) if press < step]
    return replace(shown[-1] if shown else picture, step=picture.step, alt="", caption=[])


def question_figures(deck: Deck) -> set[tuple[Path, str]]:
    """The figures that stand in for no widget on a handout, since all of one may be an answer."""
    asked = (b for slide in deck.slides if answer_step(slide) < math.inf for b in slide.blocks)
    return {b.figure for b in asked if isinstance(b, Picture) and b.figure}
