"""Whether a key goes to the deck or to a widget on its slide."""

import pytest


@pytest.fixture
def page(browser, decks):
    """A deck, open at its widget."""
    context = browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    page = context.new_page()
    page.goto((decks / "06-hard-margin.html").as_uri() + "#/5")
    page.wait_for_selector("html[data-deck-ready]", state="attached")
    yield page
    context.close()


def test_a_slider_keeps_the_arrows_but_a_presentation_remote_turns_the_slide(page):
    slider = page.locator(".present input[type=range]").first
    before = slider.input_value()
    slider.press("ArrowRight")
    assert slider.input_value() != before
    assert page.inner_text(".present h2") == "A widget"
    slider.press("PageDown")
    assert page.inner_text(".present h2") == "A quiz"
