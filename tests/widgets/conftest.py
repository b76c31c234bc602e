"""Fixtures that show a widget, or run a JavaScript module, in Chromium."""

import itertools

import pytest

from svmcourse.widgets._bundle import JS, bundle


class View:
    """A widget on a page of its own; `page` is Playwright's."""

    def __init__(self, page):
        self.page = page
        self.root = page.locator(".svm-widget").first

    def settle(self):
        """Wait until the widget has drawn every change so far."""
        self.page.evaluate(
            """async () => {
                const frame = () => new Promise(requestAnimationFrame);
                await frame();
                do await frame();
                while (document.querySelector(".svm-widget[data-pending]"));
            }"""
        )

    def text(self):
        """The readouts and the sentence that state the result."""
        self.settle()
        return self.root.locator(".svm-result").inner_text()

    def stats(self):
        """The readouts by name, as floats where they are plain numbers."""
        self.settle()
        rows = self.root.locator(".svm-stats > div").evaluate_all(
            "rows => rows.map(row => [...row.children].map(part => part.textContent))"
        )
        return {name: _number(value) for name, value in rows}

    def click(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def press(self, label, *keys):
        """Press keys on the control or plot whose accessible name contains `label`."""
        for key in keys:
            self.root.get_by_label(label).first.press(key)
            self.settle()

    def marks(self, selector):
        """The screen positions of the markers that match a selector, such as ".svm-handle"."""
        self.settle()
        return self.root.locator(f".svm-plot {selector}").evaluate_all(
            """paths => paths.flatMap(path =>
                [...(path.getAttribute("d") ?? "").matchAll(/M([-\\d.]+),([-\\d.]+)/g)].map(m => {
                    const at = new DOMPoint(+m[1], +m[2]).matrixTransform(path.getScreenCTM());
                    return [at.x, at.y];
                }))"""
        )

    def drag(self, start, by):
        """Drag the mouse from a screen position by (dx, dy) pixels."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] + by[0], start[1] + by[1], steps=3)
        self.page.mouse.up()
        self.settle()

    def swipe(self, start, by):
        """The same with a finger."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
            finger = {"x": start[0] + share * by[0], "y": start[1] + share * by[1]}
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        self.settle()


def _number(text):
    try:
        return float(text.replace("−", "-").replace("∞", "inf"))
    except ValueError:
        return text


@pytest.fixture(scope="session")
def _context(browser):
    context = browser.new_context(has_touch=True, offline=True)
    context.set_default_timeout(20_000)
    yield context
    context.close()


@pytest.fixture(scope="session")
def _tab(_context):
    """One page for all the widgets, as opening one starts a process, and its script errors."""
    page, errors = _context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    return page, errors


@pytest.fixture
def show(_tab, tmp_path):
    """`show(widget)` opens its static HTML from file:// as a `View`; any script error fails."""
    (page, errors), numbers = _tab, itertools.count()
    errors.clear()

    def open_widget(widget, *, width=724, suffix="", around="{}"):
        file = tmp_path / f"{next(numbers)}.html"
        body = around.replace("{}", widget._repr_mimebundle_()[0]["text/html"])
        file.write_text(f"<!doctype html><meta charset=utf-8><body>{body}", encoding="utf-8")
        page.bring_to_front()  # Behind the page of `js`, it would draw a frame a second.
        page.set_viewport_size({"width": width, "height": 1600})
        page.goto(file.as_uri() + suffix)
        page.wait_for_selector(".svm-widget[data-ready]", state="attached")
        view = View(page)
        view.settle()
        return view

    yield open_widget
    (blank := tmp_path / "blank.html").touch()
    page.goto(blank.as_uri())
    page.evaluate("sessionStorage.clear()")
    page.emulate_media(media="null")
    assert errors == []


@pytest.fixture(scope="session")
def js(_context):
    """`js("math/svc.js", "(m, points) => m.fitSVC(points).w", points)` gives that function's value.

    `m` holds the exports of the module, or of each in a list. Arrays go in and out as lists.
    """
    page = _context.new_page()

    def evaluate(modules, function, *arguments):
        names = [modules] if isinstance(modules, str) else modules
        exports = ", ".join(f"...{bundle(JS / name)}" for name in names)
        plain = [value.tolist() if hasattr(value, "tolist") else value for value in arguments]
        return page.evaluate(f"args => ({function})({{ {exports} }}, ...args)", plain)

    return evaluate
