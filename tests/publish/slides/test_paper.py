"""The PDF to present, and the handout."""

import io
from contextlib import redirect_stderr

import pytest
from pypdf import PdfReader
from pypdf.generic import IndirectObject

from svmcourse.publish.markdown.blocks import Prose, Widget
from svmcourse.publish.markdown.tree import leaf, line, paragraph
from svmcourse.publish.remarks import report
from svmcourse.publish.slides._deck import Deck, Slide
from svmcourse.publish.slides._paper import print_deck, sheet_of
from svmcourse.widgets import Quiz

from .specimens import BLUE, CREDIT, GREEN, LICENCE, RED, colour_of, picture, question


def lecture():
    options = [
        {"text": "Never", "correct": False, "why": "WRONG"},
        {"text": "Always", "correct": True, "why": "REASON"},
    ]
    quiz = Quiz([{"prompt": prompt, "options": options} for prompt in ("First?", "Second?")])
    figure = picture(BLUE, alt="Described", caption=[paragraph("Long caption. " * 70, "Its end.")])
    demo = Widget('<p class="svm-widget" data-ready>Demo</p>', question().blocks[0])
    slides = [
        Slide(line("Part"), cover=True, role="part"),
        question(),
        Slide(line("PAUSE"), cover=True, role="break"),
        Slide(line("SOLUTION"), [Prose(paragraph("WORKING"), answer=True)]),
        Slide(line("Quiz"), [Widget(quiz._static_html())]),
        Slide(line("Is ", leaf("math_inline", r"\alpha")), [Prose(paragraph("YES"), step=1)]),
        Slide(line(), [figure, demo]),
        Slide(line("Full"), [Prose(paragraph("Words. " * 600))]),
    ]
    slides[5].blocks[0].answer = True
    return Deck(Slide(line("A & <b>"), notes=[paragraph("NOTES")]), slides, credit=CREDIT)


def printed(folder, sheet):
    pages = print_deck(lecture(), folder / "deck.pdf", "deck", sheet)
    with redirect_stderr(io.StringIO()) as said:
        report()
    assert "deck, slide 9 (Full): the text runs over" in said.getvalue()
    reader = PdfReader(folder / "deck.pdf")
    assert len(reader.pages) == pages
    return reader


@pytest.fixture(scope="module")
def steps(browser, tmp_path_factory):
    return printed(tmp_path_factory.mktemp("steps"), None)


@pytest.fixture(scope="module")
def handout(browser, tmp_path_factory):
    return printed(tmp_path_factory.mktemp("handout"), sheet_of("a4", 4))


def text_of(page):
    return " ".join(page.extract_text().split())


def colours(page):
    return [colour_of(image.data) for image in page.images]


def place_of(word, page):
    places = {}
    page.extract_text(visitor_text=lambda text, cm, tm, *_: places.update({text.strip(): cm + tm}))
    return places[word]


def objects_of(reader):
    """Every object of a file as text, with its tags, descriptions and bookmarks."""
    return " ".join(repr(IndirectObject(n, 0, reader).get_object()) for n in reader.xref[0])


def bookmarks(reader, marks):
    number = reader.get_destination_page_number
    return [bookmarks(reader, m) if isinstance(m, list) else (m.title, number(m)) for m in marks]


def test_each_key_press_has_a_page_on_which_nothing_has_moved(steps):
    pages = steps.pages[2:6]
    words = ["Asked", "Hint", "ANSWER", "AFTERWARDS"]
    assert [[w for w in words if w in text_of(page)] for page in pages] == [
        words[:count] for count in (1, 2, 3, 4)
    ]
    assert [colours(page) for page in pages] == [[BLUE], [GREEN], [RED], [RED]]
    assert [place_of("Asked", page) for page in pages] == [place_of("Asked", pages[0])] * 4
    assert {(page.mediabox.width, page.mediabox.height) for page in steps.pages} == {(960, 540)}
    assert ["REASON" in text_of(page) for page in steps.pages[8:12]] == [False, True] * 2


def test_pages_keep_the_numbers_that_slides_have_on_screen(steps):
    numbers = list("1233334566667789")
    assert steps.page_labels == numbers
    assert [text_of(page)[-1] for page in steps.pages[1:]] == numbers[1:]


def test_each_slide_has_one_bookmark_under_its_part(steps):
    inside = [("Why?", 2), ("PAUSE", 6), ("SOLUTION", 7), ("Question 1 of 2", 8)]
    inside += [("Question 2 of 2", 10), ("Is α", 12), ("Slide 8", 14), ("Full", 15)]
    assert bookmarks(steps, steps.outline) == [("A & <b>", 0), ("Part", 1), inside]


def test_the_title_page_has_the_credit_and_no_page_has_notes(steps):
    assert "Under CC BY" in text_of(steps.pages[0])
    assert [link.get_object()["/A"]["/URI"] for link in steps.pages[0].annotations] == [LICENCE]
    assert not any("NOTES" in text_of(page) for page in steps.pages)
    assert objects_of(steps).count("DESCRIPTION") == 1


def test_a_handout_gives_no_answer_away(handout):
    everything = " ".join([*map(text_of, handout.pages), objects_of(handout)])
    assert "Described" in everything
    hidden = "ANSWER AFTERWARDS CAPTION DESCRIPTION NOTES PAUSE SOLUTION WORKING REASON WRONG YES"
    assert [word for word in hidden.split() if word in everything] == []
    assert [colours(page) for page in handout.pages] == [[GREEN], [BLUE]]


def test_a_handout_keeps_questions_captions_and_numbers(handout):
    first, second = map(text_of, handout.pages)
    assert all(words in first for words in ("Asked", "Hint", "First?", "Always", "Page 1 of 2"))
    assert all(words in second for words in ("Second?", "Is", "Demo", "Its end.", "Page 2 of 2"))
    assert all("A & <b>" in text and "Under CC BY" in text for text in (first, second))
    assert [word for word in second.split() if word in "6789"] == list("6789")
    size = handout.pages[0].mediabox
    assert (size.width, size.height) == pytest.approx((842, 595), abs=1)
