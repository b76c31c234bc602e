"""Find and drive a Chromium-based browser, which prints our PDFs."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import Browser, Error, Page, sync_playwright

from .._utils.errors import CourseError

SETTING = "SVMCOURSE_BROWSER"
_COMMANDS = (
    "chromium-headless-shell",  # It opens a page in a quarter of the time, having no toolbar.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
)
_MAC = ("Chromium", "Google Chrome", "Microsoft Edge")
_WINDOWS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
_SETTLED = """async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    const images = [...document.images];
    for (const image of images) image.loading = "eager";
    await Promise.allSettled(images.map((image) => image.decode()));
    await new Promise(requestAnimationFrame); // A widget draws a change at the next frame.
}"""
_PATIENCE = 1_800_000  # milliseconds
_running = threading.local()


def _usual_places() -> Iterator[str]:
    for applications in ("/Applications", os.path.expanduser("~/Applications")):
        yield from (f"{applications}/{name}.app/Contents/MacOS/{name}" for name in _MAC)
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if root := os.environ.get(variable):
            yield from (str(Path(root, name)) for name in _WINDOWS)


def find_browser() -> Path:
    """The browser that SVMCOURSE_BROWSER names, or else one on PATH or in a usual place."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return Path(found)
        raise CourseError(
            f"{SETTING} is set to {chosen}, which is not a program. Set it to the path of "
            "Chromium, Chrome or Edge."
        )
    for candidate in (*_COMMANDS, *_usual_places()):
        if found := shutil.which(candidate):
            return Path(found)
    raise CourseError(
        "No Chromium, Chrome or Edge was found. Install one (on Debian: sudo apt install "
        f"chromium), or set {SETTING} to its path."
    )


@contextmanager
def launch() -> Iterator[Browser]:
    """A headless browser. Nested uses share one, as Playwright allows only one driver a thread."""
    path = find_browser()
    if running := getattr(_running, "browser", None):
        yield running
        return
    # Only the main thread hears Ctrl-C. It tells any other to close its own browser.
    is_main = threading.current_thread() is threading.main_thread()
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=path, args=_FLAGS, handle_sigint=is_main
            )
        except Error as error:
            raise CourseError(
                f"{path} did not start: {error.message.splitlines()[0]}. Set {SETTING} to the "
                "path of a working Chromium, Chrome or Edge."
            ) from error
        _running.browser = browser
        try:
            yield browser
        finally:
            _running.browser = None
            browser.close()


def settle(page: Page) -> None:
    """Wait until a page's formulas, pictures and widgets are drawn."""
    page.evaluate(_SETTLED)
    busy = ".svm-widget:not([data-ready]), .svm-widget[data-pending]"
    page.wait_for_function("(busy) => !document.querySelector(busy)", arg=busy)


@contextmanager
def printable(
    html: str,
    folder: Path,
    *,
    ready: str = "true",
    advice: str = "",
    media: Literal["screen", "print"] | None = None,
) -> Iterator[Page]:
    """A page of HTML, once it is drawn and the JavaScript expression `ready` is true.

    It lies in `folder` meanwhile, since a browser installed as a snap cannot read the system's
    /tmp. If the browser fails, the message ends with `advice`. With `media`, the page is laid
    out for it from the start.
    """
    source = folder.resolve() / ".printing.html"
    with launch() as browser, browser.new_context(color_scheme="light") as context:
        context.set_default_timeout(_PATIENCE)
        try:
            source.write_bytes(html.encode())
            page = context.new_page()
            page.emulate_media(media=media)
            page.goto(source.as_uri())
            page.wait_for_function(ready)
            settle(page)
            yield page
        except Error as error:
            reason = error.message.splitlines()[0]
            raise CourseError(f"The browser could not print: {reason}. {advice}".strip()) from error
        finally:
            source.unlink(missing_ok=True)


def print_pdf(page: Page, pdf: Path, **options: Any) -> None:
    """Print with backgrounds, on the style sheet's paper. `options` go to ``page.pdf``."""
    page.pdf(path=pdf, print_background=True, prefer_css_page_size=True, **options)
