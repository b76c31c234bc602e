"""A quiz as text, for the formats in which it cannot answer back."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..._utils.quiz_html import MACROS
from ..._utils.quiz_question import hint
from ..._utils.quiz_text import pieces
from ..._utils.words import tr
from ..markdown.blocks import Picture
from ..markdown.pictures import linked_picture
from ..markdown.tex import Preamble
from ..markdown.tree import Node, branch, leaf, paragraph
from ..remarks import remark

_DEFINITIONS = [
    rf"\newcommand{{\{name}}}[{body.count('#')}]{{{body}}}" for name, body in MACROS.items()
]


class Question(NamedTuple):
    """A question in paragraphs. ``right`` and ``wrong`` are its answers with their reasons."""

    prompt: Node
    picture: Picture | None
    options: list[Node]
    right: list[Node]
    wrong: list[Node]


def nodes_of(text: str) -> Iterator[Node]:
    """The words, code and formulae of a prompt, an option or a reason."""
    for kind, content in pieces(text):
        if kind == "text":
            yield leaf("text", content)
        elif kind == "code":
            yield leaf("code_inline", content, "code")
        else:
            tex, unknown = Preamble(_DEFINITIONS).settled(content, display=kind == "display")
            for name in unknown:
                remark(f"only a live quiz can typeset the {name} of ${content}$. Spell it out.")
            yield leaf("math_inline_double" if kind == "display" else "math_inline", tex)


def _led(lead: str, *texts: str) -> Node:
    words = (node for text in texts for node in (leaf("text", " "), *nodes_of(text)))
    return paragraph(branch("strong", "strong", nodes_of(lead)), *words)


def written_out(question: Mapping[str, Any]) -> Question:
    """One of the questions of a quiz widget, as it is put on a page."""
    options, right, wrong = [], {}, []
    for at, option in enumerate(question["options"], ord("A")):
        name = option["text"] if question.get("numeric") else chr(at)
        if not question.get("numeric"):
            options.append(_led(f"{name}.", option["text"]))
        if option["correct"]:
            right[name] = option["why"]
        else:
            wrong.append(_led(tr("Not {answer}.", answer=name), option["why"]))
    lead = tr("Answer: {answer}.", answer=", ".join(right))
    reasons = (f"({name}) {why}" if len(right) > 1 else why for name, why in right.items())
    prompt = list(nodes_of(question["prompt"]))
    if source := question.get("source"):
        prompt[:0] = [branch("em", "em", [leaf("text", f"{source}.")]), leaf("text", " ")]
    if how := hint(question):
        prompt += [leaf("text", " "), branch("em", "em", [leaf("text", how)])]
    picture = None
    if "picture" in question:
        picture = linked_picture(question["picture"], question["alt"], {}, Path())
        if not picture:
            remark(f'the picture of the question "{question["prompt"]}" is damaged. Save it again.')
    return Question(paragraph(*prompt), picture, options, [_led(lead, *reasons)], wrong)


def widget_state(html: str) -> dict[str, Any]:
    """The state in the HTML of one of our widgets; none for any other HTML."""
    stored = re.search(r'<script type="application/json">(\{"state":.*?)</script>', html, re.DOTALL)
    return dict(json.loads(stored[1])["state"]) if stored else {}


def quiz_questions(html: str) -> list[dict[str, Any]]:
    """The questions in a widget's HTML; none if it is not a quiz."""
    return list(widget_state(html).get("questions", []))
