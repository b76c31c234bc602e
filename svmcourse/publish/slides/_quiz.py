"""The questions of a quiz as ordinary slides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..._utils.words import tr
from ..markdown.blocks import Block, Prose, Widget
from ..markdown.tree import line
from ..notebook.quiz import quiz_questions, written_out
from ._deck import Deck, Slide


def question_slide(question: Mapping[str, Any]) -> Slide:
    """A question, and after a key press its answer. The notes say why the others are wrong."""
    prompt, picture, options, right, wrong = written_out(question)
    blocks: list[Block] = [Prose(prompt), *([picture] if picture else []), *map(Prose, options)]
    blocks += [Prose(node, step=1, answer=True) for node in right]
    return Slide(line(tr("Question")), blocks, notes=wrong)


def _without_quiz(slide: Slide) -> Iterator[Slide]:
    asked = [quiz_questions(b.html) if isinstance(b, Widget) else [] for b in slide.blocks]
    others = [block for block, its in zip(slide.blocks, asked, strict=True) if not its]
    questions = [question for its in asked for question in its]
    if others or not questions:
        yield replace(slide, blocks=others)
    for number, question in enumerate(questions, 1):
        page = question_slide(question)
        if len(questions) > 1:
            title = tr("Question {number} of {count}", number=number, count=len(questions))
            page.title = line(title)
        if number == 1 and not others:
            page.notes, page.remarks = [*slide.notes, *page.notes], slide.remarks
        yield replace(page, section=slide.section)


def on_paper(deck: Deck) -> Deck:
    """The deck with a slide for each question in place of every live quiz."""
    return replace(deck, slides=[page for slide in deck.slides for page in _without_quiz(slide)])
