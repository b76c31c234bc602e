"""A derivation on a slide: its chain of formulae, and the figure that is built up beside it."""

import base64
import io
import re

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from PIL import Image

from svmcourse import plotting as draw
from svmcourse.publish.notebook._in_kernel import _steps
from svmcourse.publish.slides.cut import cut
from svmcourse.publish.slides.html import deck_html

from ..sample import lesson_of, markdown, on, slide

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(scope="module")
def stages():
    figure, ax = plt.subplots(figsize=(3, 2), layout="constrained")
    with draw.step(1):
        ax.plot([0, 1], [0, 1], color="#f00", linewidth=5)
    with draw.step(2):
        ax.plot([0, 1], [1, 0], color="#00f", linewidth=5)
        ax.text(1.1, 0.5, "outside the axes")
    pictures = _steps(figure)
    assert all(line.get_visible() for line in ax.lines)
    plt.close(figure)
    return pictures


def test_each_key_press_adds_its_parts_and_nothing_moves(stages):
    pictures = [Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB") for png in stages]
    has = [[(np.array(p) == colour).all(axis=2).any() for colour in (RED, BLUE)] for p in pictures]
    assert has == [[False, False], [True, False], [True, True]]
    first, _, last = (np.array(picture) for picture in pictures)
    assert first.shape == last.shape and (first[-60:] == last[-60:]).all()


@pytest.mark.parametrize("number", [0, -1, 1.5, "1"])
def test_a_step_is_counted_from_one(number):
    with pytest.raises(ValueError, match="counted from 1"), draw.step(number):
        pass


def test_a_formula_that_opens_with_a_relation_continues_a_chain():
    lines = ["a = b", r"\le c", r"\left( d \right)", "= e"]
    cells = [markdown(f"$$\n{line}\n$$", **on("fragment")) for line in lines]
    html = deck_html(cut(lesson_of(slide("### Chain"), *cells)))
    marks = re.findall(r'class="block prose( continued)?', html)
    assert list(map(bool, marks)) == [False, True, False, True]


def test_the_picture_and_its_text_advance_together(stages, browser, tmp_path):
    data, metadata = {"image/png": stages[-1]}, {"svmcourse-steps": stages}
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    cells = [
        slide("### Two lines"),
        nbformat.v4.new_code_cell("", outputs=[output], metadata=on("-")),
        markdown("Red", **on("fragment")),
        markdown("Blue", **on("fragment")),
    ]
    (path := tmp_path / "deck.html").write_text(deck_html(cut(lesson_of(*cells))), encoding="utf-8")
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.goto(f"{path.as_uri()}#/1")
        page.wait_for_selector("html[data-deck-ready]", state="attached")
        page.evaluate("Reveal.slide(1, 0, -1)")
        for presses in (1, 2):
            page.keyboard.press("ArrowRight")
            shown = page.locator(".present img.fragment.visible")
            assert shown.last.get_attribute("src").endswith(stages[presses])
            assert page.locator(".present .prose.visible").count() == presses
        boxes = [picture.bounding_box() for picture in page.locator(".present .picture img").all()]
        assert boxes == [boxes[0]] * 3
        page.emulate_media(media="print")
        assert page.locator(".present .picture img:visible").count() == 1
