"""Whether a key goes to the deck or to a widget on its slide, and links to such a slide."""

import nbformat
import numpy as np
import pytest

from svmcourse.publish.slides.cut import cut
from svmcourse.publish.slides.html import deck_html
from svmcourse.widgets import Playground, TwoWords

from ..sample import lesson_of, on, slide

HINT = ".present >> text=Esc gives the keys back"


def showing(widget):
    output = nbformat.v4.new_output("display_data", widget._repr_mimebundle_()[0])
    return nbformat.v4.new_code_cell("", outputs=[output], metadata=on("-"))


@pytest.fixture(scope="module")
def deck(browser, tmp_path_factory):
    X = np.random.default_rng(0).uniform(-2, 2, (220, 2))
    cells = [
        slide("### Points"),
        showing(Playground(X, X[:, 0] > 0, kernel="linear")),
        slide("### Words"),
        showing(TwoWords()),
        slide("### End\n\nThanks."),
    ]
    path = tmp_path_factory.mktemp("keys") / "deck.html"
    path.write_text(deck_html(cut(lesson_of(*cells))), encoding="utf-8")
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        visit(page, path.as_uri())
        yield page
    assert errors == []


@pytest.fixture
def page(deck):
    """The deck, at the playground's slide."""
    deck.evaluate("Reveal.slide(0); Reveal.slide(1)")
    return deck


def visit(page, url):
    page.goto("about:blank")
    page.goto(url)
    page.wait_for_selector("html[data-deck-ready]", state="attached")


def title(page):
    return page.inner_text(".present h2")


def tab_to(page, control):
    for _ in range(30):
        page.keyboard.press("Tab")
        assert page.locator("section:not(.present) :focus").count() == 0
        if control.evaluate("node => node === document.activeElement"):
            return
    pytest.fail("Tab never reaches the control")


@pytest.mark.parametrize(
    ("selector", "key"),
    [
        ("text=Reset", "ArrowRight"),
        ("text=New sample", "Space"),
        ("[role=application]", "ArrowRight"),
        ("[role=application]", "n"),
        ("[aria-label='Penalty C']", "ArrowRight"),
    ],
)
def test_after_the_mouse_keys_turn_the_slides(page, selector, key):
    widget = page.locator(".svm-playground")
    widget.locator(selector).click()
    assert not page.locator(HINT).is_visible()
    state = """async widget => {
        do await new Promise(requestAnimationFrame); while (widget.matches("[data-pending]"));
        return [...widget.querySelectorAll(".svm-dot, .svm-control")].map(node => node.outerHTML);
    }"""
    before = widget.evaluate(state)
    page.keyboard.press(key)
    assert title(page) == "Words"
    assert widget.evaluate(state) == before


def test_after_a_menu_the_decks_commands_work(page):
    page.get_by_label("Kernel", exact=True).click()
    page.keyboard.press("Enter")  # Closes the menu.
    theme = page.locator("html").get_attribute("data-theme")
    page.keyboard.press("d")
    assert page.locator("html").get_attribute("data-theme") != theme


@pytest.mark.parametrize("leave", [["Escape", "ArrowRight"], ["PageDown"]])
def test_entered_by_keyboard_a_widget_keeps_the_keys_and_says_how_to_leave(page, leave):
    page.get_by_role("button", name="Reset").click()
    page.locator(".present h2").click()
    slider = page.get_by_label("Penalty C")
    tab_to(page, slider)
    before = slider.input_value()
    page.keyboard.press("ArrowRight")
    assert slider.input_value() != before and title(page) == "Points"
    assert page.locator(HINT).is_visible()
    for key in leave:
        page.keyboard.press(key)
    assert title(page) == "Words" and not page.locator(HINT).is_visible()


def test_tab_stays_on_the_slide_and_a_clicked_field_takes_typing(page):
    page.keyboard.press("ArrowRight")
    field = page.get_by_label("String s")
    tab_to(page, field)
    field.click(click_count=3)
    page.keyboard.type("snd f")
    assert field.input_value() == "snd f" and title(page) == "Words"
    assert page.locator(HINT).is_visible()


def test_a_long_link_opens_at_its_slide_with_its_points(page):
    page.get_by_role("button", name="Reset").click()
    tab_to(page, page.get_by_label("The points"))
    page.keyboard.press("Delete")
    page.evaluate("() => { navigator.clipboard.writeText = async text => window.copy = text }")
    page.get_by_role("button", name="Copy link").click()
    link = page.evaluate("copy")
    assert len(link) > 8000
    page.evaluate("sessionStorage.clear()")
    visit(page, link)
    assert title(page) == "Points"
    page.locator(".present").get_by_text("219 points").wait_for()
