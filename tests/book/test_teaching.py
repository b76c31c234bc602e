"""What every chapter and its deck offer a class. Nothing here runs a notebook."""

import re

from svmcourse.publish.markdown.blocks import Picture, Prose
from svmcourse.publish.markdown.tree import DISPLAY_MATHS, MATHS, find, plain
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.slides._pptx._equations import convert
from svmcourse.publish.slides._pptx._text import Formula
from svmcourse.publish.slides.cut import cut
from svmcourse.publish.slides.duration import deck_minutes


def page(chapter):
    return "\n\n".join(cell.source for cell in read_source(chapter).cells if cell.is_on_page)


def slides(chapter):
    return cut(read_source(chapter)).slides


def test_a_chapter_has_examples_to_do_by_hand(chapter):
    assert len(re.findall(r"^> \*\*Example \d", page(chapter), re.M)) >= 2


def test_a_chapter_is_one_lecture_and_says_what_to_skip(chapter):
    assert "first reading may skip" in page(chapter)
    assert deck_minutes(cut(read_source(chapter))) <= 80


def test_a_chapter_and_its_deck_end_on_their_sources(chapter):
    assert list(read_source(chapter).sections)[-1] == "sources"
    last = slides(chapter)[-1]
    assert (last.section, plain(last.title)) == ("sources", "Sources")


def test_a_deck_derives_a_step_to_a_key_press(chapter):
    def steps(slide):
        return {b.step for b in slide.blocks if isinstance(b, Prose) and b.step}

    def derives(slide):
        formulae = [
            b for b in slide.blocks if isinstance(b, Prose) and find(b.node, *DISPLAY_MATHS)
        ]
        return len(steps(slide)) >= 2 and any(block.step for block in formulae)

    assert sum(len(steps(slide)) >= 2 for slide in slides(chapter)) >= 3
    assert any(map(derives, slides(chapter)))
    assert "draw.step(" in "".join(cell.code for cell in read_source(chapter).cells if cell.mark)


def test_every_formula_of_a_deck_has_an_office_equation(chapter):
    texts = [b.node for slide in slides(chapter) for b in slide.blocks if isinstance(b, Prose)]
    nodes = [node for text in texts for node in find(text, *MATHS)]
    convert(formulae := [Formula(node.content, node.type in DISPLAY_MATHS) for node in nodes])
    assert formulae and not [formula.tex for formula in formulae if formula.office is None]


def test_a_deck_asks_the_room_and_holds_back_the_answer(chapter):
    questions = [slide for slide in slides(chapter) if plain(slide.title).startswith("Question:")]
    assert questions and all(slide.blocks[-1].step for slide in questions)


def test_a_figure_on_a_slide_says_what_to_see(chapter):
    for slide in slides(chapter):
        kinds = {type(block) for block in slide.blocks}
        assert Picture not in kinds or Prose in kinds, plain(slide.title)
