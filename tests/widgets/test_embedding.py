"""A widget works in a slide, in either theme and in print."""

import pytest

from svmcourse.widgets import BeatTheMargin, SoftMargin


def test_works_in_a_slide_that_is_hidden_at_first_and_scaled(show):
    slide = "<section hidden style='width: 1150px; scale: 0.5; transform-origin: 0 0'>{}</section>"
    view = show(BeatTheMargin(), around=slide)
    view.page.evaluate("document.querySelector('section').hidden = false")
    view.settle()
    handle = view.marks(".svm-handle")[0]
    assert view.root.get_by_role("application").bounding_box()["width"] > 300
    view.drag(handle, (30, -20))
    assert view.marks(".svm-handle")[0] == pytest.approx([handle[0] + 30, handle[1] - 20], abs=1)
    view.page.keyboard.press("Escape")
    assert view.page.evaluate("document.activeElement === document.body")


def test_follows_the_theme_and_prints_light_without_its_buttons(show):
    view = show(SoftMargin())
    paper = "node => getComputedStyle(node).backgroundColor"
    light = view.root.evaluate(paper)
    view.page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    dark = view.root.evaluate(paper)
    view.page.evaluate("delete document.body.dataset.jpThemeLight")
    view.page.evaluate("document.documentElement.dataset.theme = 'dark'")
    assert view.root.evaluate(paper) == dark != light
    view.page.emulate_media(media="print")
    assert view.root.evaluate(paper) == light
    assert view.root.locator("button:visible").count() == 0
    assert view.root.locator(".svm-plot:visible").count() == 2
