"""Pieces of a deck that need no notebook. What gives an answer away is in capitals, or red."""

import io
from dataclasses import replace
from pathlib import Path

from PIL import Image

from svmcourse.publish.markdown.blocks import Picture, Prose
from svmcourse.publish.markdown.tree import branch, line, paragraph
from svmcourse.publish.slides._deck import Slide

BLUE, GREEN, RED = (0, 0, 255), (0, 255, 0), (255, 0, 0)
LICENCE = "https://creativecommons.org/licenses/by/4.0/"
CREDIT = line("Under ", branch("link", "a", line("CC BY").children, attrs={"href": LICENCE}))


def picture(colour, **fields):
    Image.new("RGB", (400, 300), colour).save(data := io.BytesIO(), "PNG")
    return Picture(data.getvalue(), "image/png", **fields)


def colour_of(data):
    return Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))


def question():
    """A question, a hint and the answer, each with a stage of a figure; then one more line."""
    stages = [picture(colour) for colour in (BLUE, GREEN, RED)]
    blocks = [
        replace(stages[-1], stages=stages, alt="DESCRIPTION", caption=[paragraph("CAPTION")]),
        Prose(paragraph("Asked")),
        Prose(paragraph("Hint"), step=1),
        Prose(paragraph("ANSWER"), step=2, answer=True),
        Prose(paragraph("AFTERWARDS"), step=3),
    ]
    blocks[0].figure = (Path("one.ipynb"), "asked")
    return Slide(line("Why?"), blocks, notes=[paragraph("NOTES")])
