"""Decks in a browser, opened from a file with the network off."""

import pytest
from pptx import Presentation

from svmcourse._utils.words import speaking
from svmcourse.publish.markdown.tree import line
from svmcourse.publish.slides._deck import Deck, Slide
from svmcourse.publish.slides.cut import cut
from svmcourse.publish.slides.html import deck_html, overflowing_slides

from ..sample import TITLE, lesson_of, markdown, on, slide, write_notebook
from .specimens import CREDIT, LICENCE


@pytest.fixture
def visit(browser):
    """Open a deck. Any request or script error fails the test."""
    contexts, faults = [], []

    def note(request):
        if not request.is_navigation_request() and not request.url.startswith(("data:", "blob:")):
            faults.append(request.url)

    def visit(path, width=1280, **options):
        size = {"width": width, "height": 720}
        contexts.append(browser.new_context(viewport=size, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", note)
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        return page, overflowing_slides(page)

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def test_presenting(visit, decks):
    page, overflowing = visit(decks / "06-hard-margin.html", color_scheme="dark")
    assert overflowing == []
    assert page.locator(".math").count() == page.locator(".math > mjx-container").count() == 5
    assert page.locator("blockquote.theorem").count() == 1
    assert page.locator(".svm-widget[data-ready]").count() == 2
    assert page.locator("html").get_attribute("data-theme") == "dark"
    page.keyboard.press("d")
    assert page.locator("html").get_attribute("data-theme") == "light"

    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    assert speaker.inner_text("#notes").strip() == "Welcome."
    speaker.keyboard.press("ArrowRight")
    assert speaker.locator("#notes mjx-container svg").is_visible()
    assert "The theorem" in speaker.inner_text("#next")
    assert page.locator(".present img").bounding_box()["height"] > 500

    page.keyboard.press("ArrowRight")
    assert not page.locator("table").first.is_visible()
    page.keyboard.press("ArrowRight")
    page.locator("table").first.wait_for()


def test_a_deck_shows_its_credit_and_speaks_its_language(visit, tmp_path):
    with speaking("fr"):
        html = deck_html(Deck(Slide(line("Titre")), [Slide(line("Deux"))], credit=CREDIT))
    (tmp_path / "deck.html").write_bytes(html.encode())
    page, _ = visit(tmp_path / "deck.html")
    assert page.locator("html").get_attribute("lang") == "fr"
    assert page.get_by_role("link", name="CC BY").get_attribute("href") == LICENCE
    page.keyboard.press("?")
    assert page.get_by_role("dialog", name="Raccourcis clavier").is_visible()
    page.keyboard.press("Escape")
    assert not page.get_by_role("dialog").count() and not page.evaluate("Reveal.isOverview()")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    assert opened.value.inner_text("#position") == "Diapositive 1 sur 2"


def test_a_phone_gets_legible_text_and_no_sideways_scrolling(visit, decks):
    page, _ = visit(decks / "golden-02.html", width=380)
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert page.get_by_text("It bends.").bounding_box()["height"] >= 20


def test_a_slide_shrinks_as_far_as_it_must_and_is_reported_rather_than_cut(visit, tmp_path):
    steps = [markdown("Many words here. " * 18, **on("fragment")) for _ in range(4)]
    cells = [slide("### Fine"), *steps, slide("### Crowded\n\n" + "Many words here. " * 200)]
    (tmp_path / "deck.html").write_bytes(deck_html(cut(lesson_of(*cells))).encode())
    page, (fault,) = visit(tmp_path / "deck.html")
    assert fault.startswith("slide 3 (Crowded): the text runs over")
    size = page.locator(".body").first.evaluate("body => parseInt(body.style.fontSize)")
    assert size in (24, 26, 28)
    page.evaluate("Reveal.slide(2)")
    box = page.locator(".present .prose").bounding_box()
    assert box["y"] + box["height"] < 680


def test_macros_hold_in_every_format_though_their_cell_is_not_shown(visit, command, tmp_path):
    definitions = (
        r"$$\newcommand{\R}{\mathbb{R}} \DeclareMathOperator*{\argmin}{argmin}$$",
        r'<div style="display: none">$\def\norm#1{\left\lVert#1\right\rVert}$</div>',
    )
    used = markdown("## Used\n\n" + r"$\argmin_{w \in \R} \norm{w}$")
    write_notebook(tmp_path / "own.ipynb", *map(markdown, definitions), used)
    (tmp_path / "plan.yml").write_text("content: [{notebook: own.ipynb, sections: used}]")
    sources = (tmp_path / "own.ipynb", tmp_path / "plan.yml")
    assert command("slides", *sources, "--format", "html,pptx", "--out", tmp_path / "out") == 0
    for name in ("own", "plan"):
        page, _ = visit(tmp_path / "out" / f"{name}.html")
        assert page.locator(".frame mjx-container").count() == 1
        assert page.locator("[data-mjx-error], [fill=red]").count() == 0
        _, only = Presentation(tmp_path / "out" / f"{name}.pptx").slides
        assert "ℝ" in "".join(only.element.xpath(".//a:t/text()"))


def test_each_notebook_of_a_plan_keeps_its_own_macros(visit, command, tmp_path):
    for name, letter in (("one", "alpha"), ("two", "xi")):
        text = f"$\\newcommand{{\\x}}{{\\{letter}}}$\n\n## Used\n\n$\\x$"
        write_notebook(tmp_path / f"{name}.ipynb", markdown(text))
    plan = tmp_path / "plan.yml"
    plan.write_text("content: [one.ipynb, two.ipynb, one.ipynb]")
    assert command("slides", plan, "--format", "html,pptx", "--out", tmp_path / "out") == 0
    page, _ = visit(tmp_path / "out" / "plan.html")
    glyphs = page.locator(".frame use").evaluate_all("all => all.map(use => use.dataset.c)")
    assert "".join(chr(int(glyph, 16)) for glyph in glyphs) == "𝛼𝜉𝛼"
    slides = Presentation(tmp_path / "out" / "plan.pptx").slides
    texts = [text for slide in slides for text in slide.element.xpath(".//a:t/text()")]
    assert [text for text in texts if text in ("α", "ξ")] == ["α", "ξ", "α"]
