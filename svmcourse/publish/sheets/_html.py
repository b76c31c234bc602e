"""Sheets as one HTML file that needs no network."""

import re
from pathlib import Path

from markupsafe import Markup, escape

from ...problems import Sheet
from .._assets import mathjax_script
from .._templates import render
from ._format import notation, particulars, title_and_stamp, worth


def _text(text: str) -> Markup:
    """Words and formulae. Punctuation stays on the same line as the formula before it."""
    span = r'<span class="maths">\\(\1\\)\2</span>'
    return Markup(re.sub(r"\$([^$]*)\$([.,:;?]?)", span, str(escape(text))))


def sheet_html(sheet: Sheet, *, key: bool) -> str:
    """The whole sheet; with `key`, each question is followed by its answer."""
    title, stamp = title_and_stamp(sheet, key=key)
    shown = {"sheet": sheet, "key": key, "title": title, "stamp": stamp, "notation": notation()}
    shown |= {"particulars": particulars(sheet), "worth": worth}
    return render("sheets/sheet.html", **shown, text=_text, mathjax=mathjax_script())


def print_sheet(sheet: Sheet, pdf: Path, *, key: bool) -> None:
    """Write that page as a PDF."""
    from .._browser import print_pdf, printable  # Only a PDF needs Playwright.

    footer = render("sheets/footer.html", stamp=sheet.stamp(key=key))
    margins = {"header_template": "<span></span>", "footer_template": footer}
    with printable(sheet_html(sheet, key=key), pdf.parent) as page:
        print_pdf(page, pdf, display_header_footer=True, **margins)
