"""What a slide shows while its question is still open."""

import math
from dataclasses import replace

from ..markdown.blocks import Picture
from ._deck import Slide


def answer_step(slide: Slide) -> float:
    """The key press that gives a slide's answer away; infinite if it has none."""
    return min((block.step for block in slide.blocks if block.answer), default=math.inf)


def before(picture: Picture, step: float) -> Picture:
    """A figure as it stands until that key press, without the words that describe all of it."""
    shown = [stage for press, stage in enumerate(picture.stages, picture.step) if press < step]
    return replace(shown[-1] if shown else picture, step=picture.step, alt="", caption=[])
