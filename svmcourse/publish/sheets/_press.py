"""Print many sheets. Each of a few browsers keeps one page open, and only its content changes."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from joblib import cpu_count
from playwright.sync_api import Page

from ...problems import Sheet
from .._browser import print_pdf, printable
from .._templates import render
from ..remarks import remark
from ._html import print_sheet, sheet_html

_MOST_BROWSERS = 4
_SHEETS_WORTH_A_BROWSER = 8


class Press:
    """Prints sheets on a page of ``press.html``."""

    def __init__(self, page: Page, folder: Path) -> None:
        self._page, self._folder = page, folder
        self._has_maths_font = page.evaluate("hasMathsFont")
        if not self._has_maths_font:
            remark(
                "This computer has no font for mathematics, so printing took many times longer. "
                "Install STIX Two Math or Latin Modern Math (on Debian: sudo apt install "
                "fonts-lmodern)."
            )

    def can_draw(self, text: str) -> bool:
        """Whether some font of this computer has each character."""
        return text.isascii() or bool(self._page.evaluate("(text) => canDraw(text)", text))

    def print(self, sheet: Sheet, pdf: Path, *, key: bool) -> None:
        if not self._has_maths_font:
            return print_sheet(sheet, pdf, key=key, folder=self._folder / "mathjax")
        self._page.evaluate("(html) => show(html)", sheet_html(sheet, key=key, native=True))
        print_pdf(self._page, pdf)


def with_presses(
    work: Callable[[Sheet, Press], None], sheets: Sequence[Sheet], stage: Path
) -> None:
    """Do the work for each sheet. A failure or Ctrl-C stops every browser before it is raised."""
    waiting: Iterator[Sheet] = iter(sheets)
    stop = Event()

    def run(folder: Path) -> None:
        try:
            (folder / "mathjax").mkdir(parents=True)
            with printable(render("sheets/press.html"), folder) as page:
                press = Press(page, folder)
                while not stop.is_set() and (sheet := next(waiting, None)):
                    work(sheet, press)
        except BaseException:
            stop.set()
            raise

    count = min(cpu_count() + 1, _MOST_BROWSERS, 1 + len(sheets) // _SHEETS_WORTH_A_BROWSER)
    with ThreadPoolExecutor(count) as pool:
        try:
            list(pool.map(run, [stage / f".press-{n}" for n in range(count)]))
        finally:
            stop.set()
