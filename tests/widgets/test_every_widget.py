"""What every exported widget must do. A new widget is found and tested with no change here."""

import re

import pytest

from svmcourse import widgets
from svmcourse.widgets._base import Widget

EXPORTS = [getattr(widgets, name) for name in widgets.__all__]
WIDGETS = [kind for kind in EXPORTS if isinstance(kind, type) and issubclass(kind, Widget)]
CONTROLS = "input:visible, select:visible, button:visible, [role=application]:visible"
NONSENSE = re.compile(r"NaN|undefined|Infinity|\[object")

pytestmark = pytest.mark.parametrize("kind", WIDGETS, ids=lambda kind: kind.__name__)


def operate_each(view, operate):
    """Work every control in turn, and give the set of results seen."""
    results = {view.text()}
    for control in view.root.locator(CONTROLS).element_handles():
        sort = control.evaluate("node => node.checkVisibility() && (node.type ?? 'plot')")
        if not sort:
            continue
        before = control.input_value() if sort == "range" else None
        operate(control, sort)
        results.add(view.text())
        if sort == "range" and control.get_attribute("max") != "0":
            assert control.input_value() != before, control.get_attribute("aria-label")
    assert not [text for text in results if NONSENSE.search(text)]
    return results


def contains(box, at):
    return 0 < at[0] - box["x"] < box["width"] and 0 < at[1] - box["y"] < box["height"]


def in_upper_half(slider):
    return slider.evaluate("node => 2 * node.value > node.max")


def test_mime_bundle_is_reproducible(kind):
    first, second = (kind()._repr_mimebundle_()[0] for _ in range(2))
    assert first["text/plain"] == f"<{kind.__name__} widget>"
    assert first["text/html"] == second["text/html"]
    assert len(first["text/html"].encode()) < 150_000
    assert "application/vnd.jupyter.widget-view+json" in first


def test_fits_a_slide_and_answers_the_keyboard(kind, show):
    view = show(kind(), width=1166)
    assert view.root.get_attribute("aria-label")
    assert view.root.locator(".svm-status[aria-live]").inner_text()
    assert view.root.bounding_box()["height"] <= 560
    view.page.evaluate("() => { window.leaked = []; onkeydown = e => leaked.push(e.key) }")

    def press(control, sort):
        if sort == "range":
            control.press("Home" if in_upper_half(control) else "End")
        else:
            keys = {"plot": "Shift+ArrowLeft", "select-one": "ArrowDown", "text": "A"}
            control.press(keys.get(sort, "Space"))

    assert len(operate_each(view, press)) > 1
    assert view.page.evaluate("leaked") == []


def test_fits_a_phone_and_answers_touch(kind, show):
    view = show(kind(), width=359)  # The site's column at 375 px, and the page's own margins.
    side = view.root.locator(".svm-side").bounding_box()
    for plot in view.root.locator(".svm-plot, table").all():  # Each is seen with the controls.
        boxes = (plot.bounding_box(), side)
        span = max(box["y"] + box["height"] for box in boxes) - min(box["y"] for box in boxes)
        assert span <= 600, plot.get_attribute("aria-label")
    overflows = "document.documentElement.scrollWidth > innerWidth"
    assert not view.page.evaluate(overflows)

    def touch(control, sort):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        if sort == "plot":
            sorts = [".svm-handle", ".svm-dot:is(.svm-pos, .svm-neg)", ".svm-dot"]
            grips = [at for marks in sorts for at in view.marks(marks) if contains(box, at)]
            view.swipe(grips[0] if grips else (box["x"] + 150, box["y"] + 100), (40, -30))
        elif sort != "select-one":  # A menu is the phone's own.
            share = (0.15 if in_upper_half(control) else 0.85) if sort == "range" else 0.5
            view.page.touchscreen.tap(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
            if sort == "text":
                view.page.keyboard.insert_text("A")

    assert len(operate_each(view, touch)) > 1
    assert not view.page.evaluate(overflows)
