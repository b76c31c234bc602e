"""Whatever a user writes stays text in every template."""

from dataclasses import replace
from html import escape

import pytest
from bs4 import BeautifulSoup
from jinja2 import UndefinedError

from svmcourse.problems import make_sheet
from svmcourse.publish._templates import render
from svmcourse.publish.figures._gallery import Exhibit, gallery
from svmcourse.publish.markdown.blocks import Code, Picture, Printed, Prose
from svmcourse.publish.markdown.html import line_html
from svmcourse.publish.markdown.tree import line, paragraph
from svmcourse.publish.notebook.quiz import Question
from svmcourse.publish.pdf._bind import bind
from svmcourse.publish.sheets._html import sheet_html
from svmcourse.publish.site._pictures import FRAGMENTS
from svmcourse.publish.slides._deck import Deck, Slide
from svmcourse.publish.slides.html import deck_html

TEXT = """<u>a</u> &amp; "b" 'c' {{ 6 * 7 }} {% if %} </script></style></title><u> <!--"""


def assert_text(html, *places):
    """Each place, a selector or a selector@attribute, holds the text, and no tag came of it."""
    page = BeautifulSoup(html, "lxml")
    for selector, _, attribute in (place.partition("@") for place in places):
        found = page.select_one(selector)
        assert (found[attribute] if attribute else found.get_text()).strip() == TEXT, selector
    assert not page.select("u")
    return page


def test_in_a_deck():
    picture = Picture(b"1", "image/png", TEXT)
    blocks = [Prose(paragraph(TEXT)), Code(TEXT), Printed(TEXT), picture]
    blocks.append(replace(picture, stages=[picture, picture]))
    slide = Slide(line(TEXT), blocks, [paragraph(TEXT)])
    html = deck_html(Deck(slide, [slide], TEXT, TEXT, TEXT), {"mathjax": TEXT})
    cover = ("title", ".series", "h1", "h1 + p", "h1 + p + p", ".notes")
    body = ("h2", ".prose", ".code", ".printed", "img@alt", "img.fragment@alt", ".running")
    assert_text(html, *cover, *body, "script[src]@src")


def test_in_a_gallery():
    words = line_html(line(TEXT))
    html = gallery([Exhibit("a", words, TEXT, "one", words, TEXT, "book", ["png"])])
    page = assert_text(html, "nav a", "h2", "img@alt", "pre")
    assert page.h3.next_sibling.strip() == TEXT


def test_in_a_sheet():
    html = sheet_html(make_sheet(1, kinds=["cover"], title=TEXT), key=False)
    page = assert_text(html, "title", "h1")
    assert page.select_one("main .maths").get_text() == r"\(y \in \{-1, +1\}\),"


def test_in_the_bound_book(tmp_path):
    words = escape(TEXT)
    (tmp_path / "index.html").write_text(
        f'<nav class="bd-links"><p class="caption">{words}</p><ul><li class="current"></ul></nav>'
        f'<article class="bd-article"><h1>{words}</h1><section id="a"><h2>{words}</h2></section>'
    )
    html, _ = bind(tmp_path, TEXT, TEXT, "a4", front=True)
    contents = (".part", "a.chapter", "a.section")
    assert_text(html, "title", ".cover h1", ".cover p", *contents, "article h1")


def test_in_a_printed_quiz():
    text, picture = paragraph(TEXT), Picture(b"", "image/png", TEXT)
    question = Question(text, picture, [text], [text], [])
    html = render("pdf/quiz.html", questions=[question], line=line_html)
    assert_text(html, ".prompt", "img@alt", "img + div", ".answers li div")


def test_on_a_page_of_the_site():
    parts = [
        FRAGMENTS.links(TEXT, TEXT, None, {"Colab": TEXT}),
        FRAGMENTS.picture(Picture(b"", "image/png", TEXT, {"width": TEXT}), "a.webp"),
        FRAGMENTS.printed(Printed(TEXT)),
    ]
    places = ("a[download]@download", "nav a:last-child@href", "img@alt", "img@width", "pre")
    assert_text("".join(parts), *places)


def test_a_missing_value_is_an_error():
    with pytest.raises(UndefinedError, match="stamp"):
        render("sheets/footer.html")
