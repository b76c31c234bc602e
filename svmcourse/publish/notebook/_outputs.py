"""What a code cell's outputs show."""

import base64
import json
import unicodedata
from collections.abc import Iterator
from typing import Any

from nbconvert.filters.ansi import strip_ansi

from ..markdown.blocks import Block, Markup, Picture, Printed, Prose, Widget
from ..markdown.parse import Markdown, html_blocks
from ..markdown.pictures import bundled_picture
from ..markdown.tree import branch

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def printed(text: str) -> str:
    """What is left in view once colour codes, backspaces and carriage returns have acted."""
    lines = []
    for written in strip_ansi(text).split("\n"):
        line: list[str] = []
        for stretch in written.split("\r"):
            letters: list[str] = []
            for letter in stretch:
                if letter == "\b":
                    del letters[-1:]
                elif letter == "\t" or unicodedata.category(letter) != "Cc":
                    letters.append(letter)
            line[: len(letters)] = letters
        lines.append("".join(line))
    return "\n".join(lines).rstrip()


def output_blocks(
    output: Any, alt: str, fallback: Picture | None, remarks: list[str]
) -> Iterator[Block]:
    """The blocks of one output. What cannot be shown is added to ``remarks``."""
    if output.output_type in ("stream", "error"):
        failed = output.output_type == "error"
        if text := printed(f"{output.ename}: {output.evalue}" if failed else output.text):
            yield Printed(text, warning=failed or output.name == "stderr")
        return
    data, text = output.get("data", {}), printed(output.get("data", {}).get("text/plain", ""))
    html = data.get("text/html", "")
    if picture := bundled_picture(data):
        given = output.get("metadata", {}).get(picture.mime, {})
        picture.alt = given.get("alt", alt)
        picture.size = {side: given[side] for side in ("width", "height") if side in given}
        steps = output.get("metadata", {}).get("svmcourse-steps", ())
        picture.stages = [Picture(base64.b64decode(png), "image/png") for png in steps]
    if WIDGET_VIEW in data:
        if not (html or fallback or picture):
            remarks.append("its controls need a running Python, so only a note stands for them")
        yield Widget(html, fallback or picture)
    elif picture:
        yield picture
    elif html and "sk-top-container" not in html:  # scikit-learn's diagram says what its repr says.
        yield Markup(branch("line", "", html_blocks(html)), text)
    elif prose := data.get("text/markdown") or data.get("text/latex"):
        yield from map(Prose, Markdown.of(prose).blocks())
    elif "application/json" in data:
        yield Printed(json.dumps(data["application/json"], indent=2, ensure_ascii=False))
    else:
        if richer := sorted(set(data) - {"text/plain", "text/html"}):
            remarks.append(f"an output of type {richer[0]} cannot be shown")
        if text and not (richer and text.startswith("<")):
            yield Printed(text)
