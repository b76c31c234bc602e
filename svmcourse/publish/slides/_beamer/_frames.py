"""A slide as a frame, in which the nth key press shows overlay n + 1."""

import math
from dataclasses import replace
from itertools import groupby

from ...markdown.blocks import Block, Code, Markup, Picture, Printed, Prose, Widget
from ...markdown.tree import Node, find, paragraph, plain
from .._answers import answer_step
from .._blocks import continues_formula, not_live
from .._deck import Slide
from ._text import Text, environment

_SHORT = 40


def titled(command: str, title: Node, text: Text, room: int = _SHORT) -> str:
    """A command such as ``\\section``, with a short form for a theme's margins if it is long."""
    short: list[Node] = []
    left = room
    for child in title.children:
        if len(plain(child)) > left:
            start = plain(child)[: left + 1].rpartition(" ")[0] * (child.type == "text")
            short_form = text.words(*short, start.rstrip(" ,:;") + "…")
            return f"\\{command}[{{{short_form}}}]{{{text.words(*title.children)}}}"
        short, left = [*short, child], left - len(plain(child))
    return f"\\{command}{{{text.words(*title.children)}}}"


def _fitted(block: Block, graphics: str) -> str:
    return f"\\fitfigure{f'<{block.step + 1}->' * bool(block.step)}{{{graphics}}}"


def _figure(picture: Picture, answered: float, text: Text) -> str:
    """A handout shows the last stage that comes before the answer, at step ``answered``."""
    files, first = text.pictures(picture), picture.step + 1
    last = len(files) - 1
    printed = min(last, answered - first)
    lines = []
    for stage, file in enumerate(files):
        slides = f"{'-' * (stage == 0)}{first + stage}{'-' * (stage == last)}"
        when = f"<{slides}| handout:{int(stage == printed)}>" * bool(last)
        lines.append(f"\\includegraphics{when}{{{file}}}")
    shown = "%\n".join(["", *lines]) if last else lines[0]
    figure = _fitted(picture, shown)
    if picture.caption and answered == math.inf:  # It may give the answer away.
        figure += f"\n\\handoutcaption{{{text.words(*picture.caption)}}}"
    return figure


def _block(block: Block, answered: float, text: Text) -> str:
    if isinstance(block, Widget):
        if block.fallback:
            figure = _figure(replace(block.fallback, step=block.step, stages=[]), answered, text)
            if block.fallback.figure in text.withheld:
                return f"\\alt<handout>{{{text.words(not_live())}}}{{{figure}}}"
            return figure
        text.lost.append("a widget that has no fallback figure")
        return text.prose([paragraph(not_live())])
    if isinstance(block, Picture):
        return _figure(block, answered, text)
    if isinstance(block, Code | Printed):
        language = block.language if isinstance(block, Code) else None
        return text.listing(block.text, language, inline=True)
    assert isinstance(block, Prose | Markup)
    if (
        isinstance(block, Markup)
        and find(block.node, "html_block")
        and not plain(block.node).strip()
    ):
        text.lost.append("an output that only a browser draws")
        return text.listing(block.text, None)
    if len(find(block.node, "tr")) == 1 and not plain(block.node).strip():  # pictures abreast
        pictures = (replace(i.meta["picture"], stages=[]) for i in find(block.node, "image"))
        row = [f"\\includegraphics[height=5cm]{{{text.pictures(one)[0]}}}" for one in pictures]
        return _fitted(block, "\\quad\n".join(row))
    return text.prose([block.node])


def _body(slide: Slide, text: Text) -> str:
    # A frame that is all answer stays out of a handout by itself.
    answered = answer_step(slide) or math.inf
    runs, step = ["\\flushformulae"] * any(map(continues_formula, slide.blocks)), 0
    for is_answer, run in groupby(slide.blocks, lambda block: block.step >= answered):
        parts = []
        for block in run:
            jump = f"[{block.step + 1}]" * (block.step != step + 1)
            pause = f"\\pause{jump}\n" * (block.step != step)
            parts.append(pause + _block(block, math.inf if is_answer else answered, text))
            step = block.step
        runs.append(environment("answer", "\n\n".join(parts)) if is_answer else "\n\n".join(parts))
    return "\n\n".join(runs)


def notes(slide: Slide, text: Text) -> list[str]:
    """The slide's note, if it has one."""
    return [f"\\note{{{text.prose(slide.notes)}}}"] if slide.notes else []


def frame(slide: Slide, text: Text, parts: list[str]) -> str:
    """The draft of a frame. ``parts`` are the titles of the deck's sections."""
    title = text.words(*slide.title.children)
    if slide.cover:
        lines = [environment("fit", f"\\cover{{{title}}}"), *notes(slide, text)]
        section = titled("section", slide.title, text, 24) + "\n\n" if slide.role == "part" else ""
        return section + environment("frame", "\n".join(lines))
    nodes = [block.node for block in slide.blocks if isinstance(block, Prose)]
    items = [plain(item).strip() for node in nodes for item in find(node, "list_item")]
    body = "\\tableofcontents" if slide.role == "outline" and items == parts else _body(slide, text)
    is_fragile = any(
        isinstance(block, Code | Printed) and "\\end" not in block.text for block in slide.blocks
    )
    lines = [f"\\frametitle{{{title}}}"] * bool(slide.title.children)
    lines += [environment("fitverbatim" if is_fragile else "fit", body), *notes(slide, text)]
    options = "<handout:0>" * (answer_step(slide) == 0) + "[fragile]" * is_fragile
    return environment("frame", "\n".join(lines), options)
