"""Sheets as one HTML file that needs no network."""

import re
from pathlib import Path

from markupsafe import Markup, escape

from ...problems import Sheet
from .._assets import mathjax_script
from .._problem_words import worth
from .._templates import render
from ._format import particulars, preamble, title_and_stamp
from ._mathml import mathml


def _text(text: str) -> Markup:
    """Words and formulae. Punctuation stays on the same line as the formula before it."""
    span = r'<span class="maths">\\(\1\\)\2</span>'
    return Markup(re.sub(r"\$([^$]*)\$([.,:;?]?)", span, str(escape(text))))


def _native_text(text: str) -> Markup:
    """The same, with the formulae already in MathML."""
    words, *rest = re.split(r"\$([^$]*)\$([.,:;?]?)", text)
    pieces = [str(escape(words))]
    for formula, sign, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces.append(f'<span class="maths">{mathml(formula)}{sign}</span>{escape(words)}')
    return Markup("".join(pieces))


def sheet_html(sheet: Sheet, *, key: bool, native: bool = False) -> str:
    """The whole sheet; with `key`, each question is followed by its answer.

    A `native` page has MathML in place of MathJax, and prints its own footer.
    """
    title, stamp = title_and_stamp(sheet, key=key)
    shown = {"sheet": sheet, "key": key, "title": title, "stamp": stamp, "preamble": preamble()}
    shown |= {"particulars": particulars(sheet), "worth": worth}
    if native:
        return render("sheets/sheet.html", **shown, text=_native_text, mathml=mathml, mathjax=None)
    return render("sheets/sheet.html", **shown, text=_text, mathjax=mathjax_script())


def print_sheet(sheet: Sheet, pdf: Path, *, key: bool, folder: Path | None = None) -> None:
    """Write that page as a PDF. It lies in `folder` meanwhile, by default the PDF's."""
    from .._browser import print_pdf, printable  # Only a PDF needs Playwright.

    footer = render("sheets/footer.html", stamp=sheet.stamp(key=key))
    margins = {"header_template": "<span></span>", "footer_template": footer}
    with printable(sheet_html(sheet, key=key), folder or pdf.parent) as page:
        print_pdf(page, pdf, display_header_footer=True, **margins)
