"""Finding the browser, and waiting for a page."""

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.exercises import quiz
from svmcourse.publish import _browser
from svmcourse.publish._browser import settle
from svmcourse.widgets import MarginBounds, Quiz


def test_a_page_is_not_settled_while_a_widget_is_still_training(browser, tmp_path):
    file = tmp_path / "page.html"
    widget = MarginBounds()._repr_mimebundle_()[0]["text/html"]
    file.write_text(f"<!doctype html><meta charset=utf-8><body>{widget}", encoding="utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(file.as_uri())
        page.wait_for_selector(".svm-widget", state="attached")
        settle(page)
        assert not page.locator("[data-pending]").count()
        assert "The SVM has margin" in page.inner_text(".svm-widget")


def test_a_page_is_not_settled_while_a_widget_waits_for_its_next_frame(browser, tmp_path):
    file = tmp_path / "page.html"
    widget = Quiz(quiz(6).questions[:2])._static_html()
    file.write_text(f"<!doctype html><meta charset=utf-8><body>{widget}", encoding="utf-8")
    with browser.new_page() as page:
        # Frames come late, as on a busy machine.
        page.add_init_script("window.requestAnimationFrame = (draw) => setTimeout(draw, 500)")
        page.goto(file.as_uri())
        settle(page)
        page.get_by_role("button", name="Next").click()
        settle(page)
        assert page.inner_text(".svm-current .svm-count").startswith("Question 2 of 2")


def test_a_missing_browser_comes_with_a_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(_browser, "_usual_places", tuple)
    monkeypatch.delenv("SVMCOURSE_BROWSER", raising=False)
    with pytest.raises(CourseError, match=r"Install one .* or set SVMCOURSE_BROWSER"):
        _browser.find_browser()
    monkeypatch.setenv("SVMCOURSE_BROWSER", "netscape")
    with pytest.raises(CourseError, match="netscape, which is not a program"):
        _browser.find_browser()
