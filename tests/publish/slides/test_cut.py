"""Which cells go on which slide."""

import base64
import io
from pathlib import Path
from unittest.mock import ANY

import nbformat
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbconvert import SlidesExporter
from PIL import Image

from svmcourse.publish.markdown.blocks import Code, Picture, Printed, Prose, Widget
from svmcourse.publish.markdown.html import to_html
from svmcourse.publish.markdown.tree import find, leaf, paragraph, plain
from svmcourse.publish.notebook._outputs import WIDGET_VIEW
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.slides._deck import Deck, Slide
from svmcourse.publish.slides.cut import cut
from svmcourse.publish.slides.duration import deck_minutes
from svmcourse.publish.slides.html import deck_html

from ..sample import FIGURE, code, lesson_of, markdown, notes, on, slide


def deck_of(*cells, **options):
    return cut(lesson_of(*cells, **options))


def showing(cell, *bundles):
    cell.outputs = [nbformat.v4.new_output("display_data", data) for data in bundles]
    return cell


def words(slide):
    return [
        b.text if isinstance(b, Code | Printed) else plain(b.node).strip() for b in slide.blocks
    ]


def titles(deck):
    return [plain(slide.title) for slide in deck.slides]


def test_marked_cells_make_the_slides(course):
    deck = cut(read_source(course / "chapters" / "06-hard-margin.ipynb"))
    front = [deck.front.title, *deck.front.notes]
    assert list(map(plain, front)) == ["6. The widest corridor", "Welcome."]
    assert [s.section for s in deck.slides] == ["opening", "margin", "code", "play", "play"]
    assert [type(block) for block in deck.slides[0].blocks] == [Prose, Picture]
    assert [block.step for block in deck.slides[1].blocks] == [0, 1]


def test_marks_mean_what_they_mean_to_nbconvert():
    marks = [None, "slide", None, "fragment", "", "skip", "-", "notes", "subslide", None, "slide"]
    cells = [markdown(f"c{n}", **({} if m is None else on(m))) for n, m in enumerate(marks)]
    html, _ = SlidesExporter().from_notebook_node(nbformat.v4.new_notebook(cells=cells))
    theirs = [
        [
            (p.text, len(p.find_parents(class_="fragment")))
            for p in s("p")
            if not p.find_parent("aside")
        ]
        for s in BeautifulSoup(html, "html.parser").select("section > section")
    ]
    ours = [[(plain(b.node), b.step) for b in s.blocks] for s in deck_of(*cells).slides]
    assert ours == theirs and len(ours) == 4


@pytest.mark.parametrize(
    ("opening", "metadata", "shown"),
    [
        (markdown("## One", **on("slide")), {}, ["Text."]),
        (markdown("## One", **on("slide")), {"svmcourse": {"unmarked": "skip"}}, []),
        (slide("## One"), {}, []),
        (slide("## One"), {"svmcourse": {"unmarked": "show"}}, ["Text."]),
    ],
)
def test_unmarked_cells_stay_off_slides_that_are_apart_from_the_text(opening, metadata, shown):
    (only,) = deck_of(opening, markdown("Text."), markdown("No.", "solution"), **metadata).slides
    assert words(only) == shown


@pytest.mark.parametrize("mark", [{}, on(""), on("-")])
def test_without_slide_metadata_each_heading_is_a_slide(mark):
    deck = deck_of(
        markdown("# Mine\n\nHello.\n\n## One\n\nText.\n\n### Detail\n\nMore.", **mark),
        code("x = 1  # not a heading", **mark),
        code("assert x", "check", **mark),
        markdown("The answer.", "solution", **mark),
        notes("Spoken."),
        markdown("Two\n---\n\n```python\n# nor this\n```", **mark),
    )
    assert titles(deck) == ["Mine", "One", "Detail", "Two"]
    assert words(deck.slides[2]) == ["More.", "x = 1  # not a heading"]
    assert list(map(plain, deck.slides[2].notes)) == ["Spoken."]


def test_every_heading_of_a_cell_starts_a_section_with_an_id_of_its_own():
    deck = deck_of(
        markdown("# Mine\n\nHello.\n\n## Example\n\nOne.\n\n## Our data\n\nTwo."),
        markdown("Example\n-------\n\nThree.\n\n# Results\n\nFour."),
    )
    expected = ["opening", "example", "our-data", "example-2", "results"]
    assert [s.section for s in deck.slides] == expected


@pytest.mark.parametrize("mark", [{}, on("slide")])
def test_a_long_section_continues_and_loses_nothing(mark):
    lines = [f"x{i} = {i}" for i in range(50)]
    items = "\n".join(f"{i}. item" for i in range(1, 31))
    deck = deck_of(markdown("## Long", **mark), code("\n".join(lines)), markdown(items))
    assert set(titles(deck)) == {"Long", "Long (continued)"}
    blocks = [block for slide in deck.slides for block in slide.blocks]
    shown = [block.text.split("\n") for block in blocks if isinstance(block, Code)]
    assert [line for page in shown for line in page] == lines and max(map(len, shown)) <= 16
    lists = [block.node for block in blocks if isinstance(block, Prose)]
    numbers = [part.attrs["start"] + at for part in lists for at in range(len(part.children))]
    assert numbers == list(range(1, 31)) and max(len(part.children) for part in lists) <= 16


def test_what_a_code_cell_shows():
    Image.new("RGB", (2, 2)).save(png := io.BytesIO(), "PNG")
    picture = {"image/png": base64.b64encode(png.getvalue()).decode()}
    view = {WIDGET_VIEW: {}, "text/plain": "VBox()"}
    fallback = {"widget": {"fallback": "06-line"}}
    deck = deck_of(
        showing(code("draw()", svmcourse={"figure": FIGURE}), picture),
        slide("### All"),
        showing(code("hidden", "hide-input", **on("-")), {"text/plain": "1"}),
        showing(code("stub", "exercise", **on("-")), {"text/plain": "unanswered"}),
        showing(code("live", svmcourse=fallback, **on("-")), view | {"text/html": "<i>"}),
        showing(code("needs_python", svmcourse=fallback, **on("-")), view),
    )
    still = Picture(png.getvalue(), "image/png", FIGURE["alt"])
    still.figure, still.caption = (Path("mine.ipynb"), "06-line"), ANY
    assert deck.slides[0].blocks == [Printed("1"), Code("stub"), Widget("<i>", still), still]
    assert plain(deck.slides[0].blocks[-1].caption[0]).startswith("Slope 2")


def test_the_last_stage_of_a_figure_may_be_the_answer():
    lesson = lesson_of(slide("### Question: which?"), code("draw()", "hide-input", **on("-")))
    lesson.cells[1].outputs = [Picture(b"", "image/png", stages=[Picture(b"", "image/png")] * 3)]
    (only,) = cut(lesson).slides
    assert [(block.step, block.answer) for block in only.blocks] == [(0, False), (2, True)]


def test_linked_and_attached_images_are_taken_in(course):
    data = (course / "our logo.png").read_bytes()
    cell = markdown(
        '## Images\n\n![a](our%20logo.png) <img src="our logo.png" width=3> ![b](attachment:p.png)'
        "\n\n![gone](missing.png) `![code](x.png)` ![far](https://a.example/p.png)"
        "\n\nBelow:\n![c](our%20logo.png?raw=1)"
    )
    cell.attachments = {"p.png": {"image/png": base64.b64encode(data).decode()}}
    deck = deck_of(cell, folder=course)
    row, absent, lead, last = (block for slide in deck.slides for block in slide.blocks)
    assert [image.meta["picture"].data for image in find(row.node, "image")] == [data] * 3
    assert len(find(row.node, "tr")) == 1
    assert plain(absent.node).split() == ["gone", "![code](x.png)", "far"]
    assert (plain(lead.node).strip(), last.data) == ("Below:", data)
    missing, remote = deck.remarks
    assert "cell 1: the image missing.png is missing" in missing and "is on the web" in remote


def test_a_picture_in_any_format_is_converted(tmp_path):
    Image.new("RGB", (7, 3)).save(tmp_path / "p.png", "WEBP")
    (only,) = deck_of(markdown("![a](p.png)"), folder=tmp_path).slides
    image = Image.open(io.BytesIO(only.blocks[0].data))
    assert (only.blocks[0].mime, image.format, image.size) == ("image/png", "PNG", (7, 3))


def test_a_title_made_from_a_name_stays_text():
    name = r"\(x\) `a` [b](c) &amp; _d_ $x$ <b>"
    page = BeautifulSoup(deck_html(Deck(Slide(paragraph(name)), [])), "html.parser")
    assert page.h1.contents == [name]


def test_the_estimate_follows_its_stated_method():
    formula = Prose(leaf("math_block", "x"))
    blocks = [formula, Picture(b"", "image/png"), Widget(""), Code("a\n" * 10)]
    deck = Deck(Slide(), [Slide(blocks=blocks, notes=[paragraph("word " * 50)])])
    assert deck_minutes(deck) == pytest.approx(2 * 0.75 + 0.75 + 0.75 + 3 + 10 / 5 + 50 / 100)


def test_a_long_table_continues_under_its_header():
    rows = "".join(f"<tr><td>{n}</td></tr>" for n in range(30))
    table = f"<table><thead><tr><th>n</th></tr></thead><tbody>{rows}</tbody></table>"
    deck = deck_of(showing(code("table", "hide-input"), {"text/html": table}))
    pages = [BeautifulSoup(to_html(s.blocks[0].node), "html.parser") for s in deck.slides]
    assert [page.th.text for page in pages] == ["n"] * 3
    assert [int(cell.text) for page in pages for cell in page.select("td")] == list(range(30))


@pytest.mark.parametrize("gap", ["", "\n", "\n    ", "\n\n"])
def test_a_folded_answer_waits_for_a_key(gap):
    text = f"Why?\n<details>\n  <summary>Answer</summary>{gap}Because.{gap}</details>"
    (only,) = deck_of(markdown(text)).slides
    assert words(only) == ["Why?", "Answer", "Because."]
    assert [block.step for block in only.blocks] == [0, 0, 1]


def test_what_jupyter_book_would_fold_waits_for_a_key():
    answer = showing(code("6 * 7", "hide-output"), {"text/plain": "42"})
    (only,) = deck_of(markdown("Why?"), markdown("Because.", "hide-cell"), answer).slides
    assert words(only) == ["Why?", "Because.", "6 * 7", "42"]
    assert [block.step for block in only.blocks] == [0, 1, 1, 2]


def test_a_wide_table_continues_beside_its_index():
    frame = pd.DataFrame(np.arange(54.0).reshape(3, 18) + 0.123456, index=list("abc"))
    deck = deck_of(showing(code("frame", "hide-input"), {"text/html": frame._repr_html_()}))
    parts = [BeautifulSoup(to_html(b.node), "html.parser") for s in deck.slides for b in s.blocks]
    assert [[th.text for th in part.select("tbody th")] for part in parts] == [list("abc")] * 3
    values = sorted(float(cell.text) for part in parts for cell in part.select("td"))
    assert values == pytest.approx(frame.to_numpy().ravel())
