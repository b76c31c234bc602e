"""What the cells show. These read the runs that the site was built from."""

from functools import cache

import pytest

from svmcourse.publish.markdown.blocks import Picture, Widget
from svmcourse.publish.notebook.execute import executed
from svmcourse.publish.notebook.lesson import read
from svmcourse.publish.notebook.quiz import quiz_questions


@cache
def lesson(notebook):
    return read(executed(notebook), notebook)


@pytest.fixture
def shown(notebook):
    cells = lesson(notebook).cells
    return [c for c in cells if c.code and not c.tags & {"check", "exercise"}]


def test_a_cell_draws_one_named_figure_or_none(shown):
    for cell in shown:
        pictures = sum(isinstance(block, Picture) for block in cell.outputs)
        assert pictures == (1 if cell.figure else 0), cell.place


def test_widgets_other_than_quizzes_have_a_picture_of_their_own_or_a_fallback(shown):
    for cell in shown:
        for widget in (block for block in cell.outputs if isinstance(block, Widget)):
            assert widget.fallback or quiz_questions(widget.html), cell.place


def test_every_output_can_be_shown(shown):
    assert not [remark for cell in shown for remark in cell.named(cell.remarks)]


def test_nothing_shows_an_address_in_memory(shown):
    texts = [o.get("data", {}).get("text/plain", "") for cell in shown for o in cell.raw.outputs]
    assert not [text for text in texts if " at 0x" in text]
