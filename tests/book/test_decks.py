"""Every deck of the site in Chromium."""

from matplotlib.text import Text

from svmcourse.publish.notebook.execute import cached_figure
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.notebook.shared_runs import sharing_runs
from svmcourse.publish.slides.html import overflowing_slides

from . import audit

_LIVE = "Reveal.getSlides().flatMap((slide, i) => slide.querySelector('.svm-widget') ? [i] : [])"
_SCALES = """() => Object.fromEntries([...document.querySelectorAll(".picture img")].map(
    (picture) => [picture.alt, picture.clientWidth / picture.naturalWidth]))"""


def small_labels(page, chapter):
    """The figures with a label under 15 pixels high, on a slide that is 720 high."""
    scales = page.evaluate(_SCALES)
    for named in (cell.figure for cell in read_source(chapter).cells if cell.figure):
        if named.alt in scales:
            figure, _ = cached_figure(chapter, named.name)
            texts = [text for text in figure.findobj(Text) if text.get_text()]
            points = min((text.get_fontsize() for text in texts if text.get_visible()), default=99)
            # A picture has twice the figure's pixels.
            if (pixels := points / 72 * 2 * figure.dpi * scales[named.alt]) < 15:
                yield f"{named.name} has labels of {points:.1f} points, shown at {pixels:.1f} px"


def test_deck(lesson, browser, site):
    address = (site / "slides" / f"{lesson.stem}.html").as_uri()
    screen = {"width": 1280, "height": 720}
    with audit.opened(browser, address, within=site.as_uri(), viewport=screen) as (page, faults):
        faults += overflowing_slides(page) + audit.unrendered_formulas(page)
        with sharing_runs():
            faults += small_labels(page, lesson)
        for index in page.evaluate(_LIVE):
            page.evaluate("(index) => Reveal.slide(index, 0, 99)", index)
            faults += audit.dead_widgets(page, page.locator("section.present"))
    assert not faults, "\n".join(faults)
