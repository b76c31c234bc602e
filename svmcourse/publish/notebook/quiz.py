"""A quiz as text, for the formats in which it cannot answer back."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from ..._utils.quiz_text import pieces
from ..._utils.words import tr
from ..markdown.blocks import Picture
from ..markdown.pictures import linked_picture
from ..markdown.tex import Preamble
from ..markdown.tree import Node, branch, leaf, paragraph


class Question(NamedTuple):
    """A question in paragraphs. ``right`` and ``wrong`` are its answers with their reasons."""

    prompt: Node
    picture: Picture | None
    options: list[Node]
    right: list[Node]
    wrong: list[Node]


def _nodes(text: str) -> Iterator[Node]:
    for kind, content in pieces(text):
        if kind == "text":
            yield leaf("text", content)
        elif kind == "code":
            yield leaf("code_inline", content, "code")
        else:
            tex, _ = Preamble([]).settled(content, display=kind == "display")
            yield leaf("math_inline_double" if kind == "display" else "math_inline", tex)


def _led(lead: str, text: str) -> Node:
    return paragraph(branch("strong", "strong", _nodes(lead)), " ", *_nodes(text))


def written_out(question: Mapping[str, Any]) -> Question:
    """One of the questions of a quiz widget, as it is put on a page."""
    options, right, wrong = [], [], []
    for letter, option in zip(ascii_uppercase, question["options"], strict=False):
        name = option["text"] if "tolerance" in question else letter
        options.append(_led(f"{letter}.", option["text"]))
        if option["correct"]:
            right.append(_led(tr("Answer: {answer}.", answer=name), option["why"]))
        else:
            wrong.append(_led(tr("Not {answer}.", answer=name), option["why"]))
    hint = tr("Choose all that are right.") if question.get("several") else ""
    if "tolerance" in question:
        options, hint = [], tr("Give a number.")
    hints = [" ", branch("em", "em", [leaf("text", hint)])] if hint else []
    shown = question.get("picture")
    picture = linked_picture(shown["src"], shown["alt"], {}, Path()) if shown else None
    return Question(paragraph(*_nodes(question["prompt"]), *hints), picture, options, right, wrong)


def quiz_questions(html: str) -> list[dict[str, Any]]:
    """The questions in a widget's HTML; none if it is not a quiz."""
    stored = re.search(r'<script type="application/json">(\{"state":.*?)</script>', html, re.DOTALL)
    return list(json.loads(stored[1])["state"].get("questions", [])) if stored else []
