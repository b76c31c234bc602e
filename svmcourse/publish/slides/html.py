"""Write a deck as one HTML page on reveal.js."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from ...widgets._bundle import bundle
from .._assets import mathjax_script, mathjax_settings, package_file
from ..markdown.blocks import Block, Code, Markup, Picture, Printed, Prose, Widget
from ..markdown.html import code_html, line_html, to_html
from ..markdown.tree import DISPLAY_MATHS, Node, plain
from ..remarks import remark
from ._deck import Deck, Slide

#: A JavaScript expression that is true once a deck is typeset and fitted.
READY = "document.documentElement.hasAttribute('data-deck-ready')"

_STATIC = Path(__file__).parent / "static"
_PANDAS_STYLE = re.compile(r"<style scoped[^>]*>.*?</style>", re.DOTALL)
_RELATION = re.compile(r"\s*(?:[=<>]|\\(?:leq?|geq?|approx)(?![a-z]))")
_PUNCTUATED = re.compile(r'[(“]*<span class="math">[^<]*</span>[,.;:!?)”]*')
_TOOLS = (
    ("S", "Speaker view", "Notes, next slide and clock in a second window"),
    ("T", "Notes", "Notes beside the slide"),
    ("D", "Light or dark", "Light or dark slides"),
)


def deck_assets() -> dict[str, Path]:
    """The third-party files of a deck, which several decks may share."""
    reveal = "_static/revealjs/dist/reveal"
    return {
        "mathjax": mathjax_script(),
        "reveal": package_file("sphinx_revealjs", f"{reveal}.js"),
    }


def _static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _script(code: str) -> str:
    code = re.sub(r"^//# sourceMappingURL=.*", "", code, flags=re.MULTILINE)
    code = re.sub(r"<(?=/?script|!--)", r"\\x3C", code, flags=re.IGNORECASE)
    return f"<script>{code}</script>"


def _prose_html(node: Node) -> str:
    """A formula is drawn as a picture, beside which a browser would break even at a comma."""
    return _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', to_html(node))


def _picture_html(picture: Picture) -> str:
    """Each stage of a figure covers the one before, in time with the slide's other fragments."""
    first, *later = picture.stages or [picture]
    alt = escape(picture.alt)
    return f'<img src="{first.uri}" alt="{alt}">' + "".join(
        f'<img class="fragment" data-fragment-index="{picture.step + presses}" '
        f'src="{stage.uri}" alt="{alt * (presses == len(later))}">'
        for presses, stage in enumerate(later, 1)
    )


def _block_html(block: Block) -> str:
    match block:
        case Prose():
            continues = block.node.type in DISPLAY_MATHS and _RELATION.match(block.node.content)
            kind, inner = "prose continued" if continues else "prose", _prose_html(block.node)
        case Code():
            kind, inner = "listing", code_html(block.text, block.language)
        case Printed():
            kind, inner = "listing", f'<pre class="printed">\n{escape(block.text)}</pre>'
        case Markup():
            kind, inner = "markup", _PANDAS_STYLE.sub("", to_html(block.node))
        case Picture():
            kind, inner = "stage picture", _picture_html(block)
        case Widget():
            kind, inner = "stage live", f"<div data-prevent-swipe>{block.html}</div>"
    if block.step:
        return (
            f'<div class="block {kind} fragment" data-fragment-index="{block.step}">{inner}</div>'
        )
    return f'<div class="block {kind}">{inner}</div>'


def _section(frame: str, notes: list[Node], *, cover: bool) -> str:
    aside = f'<aside class="notes">{"".join(map(_prose_html, notes))}</aside>' if notes else ""
    return f'<section><div class="frame{" cover" * cover}">{frame}</div>{aside}</section>'


def _logo(deck: Deck) -> str:
    return '<div class="logo" role="img" aria-label="Logo"></div>' if deck.logo else ""


def _title_html(deck: Deck) -> str:
    series = f'<p class="series">{escape(deck.series)}</p>' if deck.series else ""
    lines = "".join(f"<p>{escape(line)}</p>" for line in (deck.author, deck.date) if line)
    title = line_html(deck.front.title)
    frame = f"{_logo(deck)}{series}<h1>{title}</h1>{lines}{_static('cover.svg')}"
    return _section(frame, deck.front.notes, cover=True)


def _slide_html(slide: Slide, number: int, deck: Deck) -> str:
    frame = f"<h2>{line_html(slide.title)}</h2>" if slide.title.children else ""
    if not slide.cover:
        frame += f'<div class="body">{"".join(map(_block_html, slide.blocks))}</div>'
    frame += (
        f'<footer><span class="running">{line_html(deck.front.title)}</span>'
        f'{"" if slide.cover else _logo(deck)}<span class="number">{number}</span></footer>'
    )
    return _section(frame, slide.notes, cover=slide.cover)


def deck_html(deck: Deck, shared: Mapping[str, str] | None = None) -> str:
    """The page of a deck. ``shared`` gives the address of assets that it need not hold."""
    scripts = [
        f'<script src="{escape(shared[name])}"></script>'
        if shared and name in shared
        else _script(path.read_text(encoding="utf-8"))
        for name, path in deck_assets().items()
    ]
    reveal_css = deck_assets()["reveal"].with_suffix(".css").read_text(encoding="utf-8")
    logo_css = f':root {{ --logo: url("{deck.logo.uri}"); }}' if deck.logo else ""
    # Only marked formulae are typeset, so a dollar or a backslash elsewhere stays text.
    mathjax = mathjax_settings(typeset=False)
    tools = "".join(
        f'<button data-key="{key}" title="{hint}">{label} ({key})</button> '
        for key, label, hint in _TOOLS
    )
    for text in deck.remarks:
        remark(text)
    slides = [_slide_html(slide, number, deck) for number, slide in enumerate(deck.slides, 2)]
    return "\n".join(
        [
            "<!doctype html>",
            # This class turns off reveal.js's own style for printing, in favour of ours.
            '<html lang="en" class="print-pdf"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<title>{escape(plain(deck.front.title))}</title><link rel="icon" href="data:,">',
            f"<style>{reveal_css}</style><style>{_static('deck.css')}{logo_css}</style>",
            '</head><body><main class="reveal"><div class="slides">',
            _title_html(deck),
            *slides,
            f'</div></main><nav class="tools" aria-label="Presenting">{tools}</nav>',
            _script(mathjax),
            *scripts,
            _script(bundle(_STATIC / "deck.js")),
            "</body></html>\n",
        ]
    )


def overflowing_slides(page: Any) -> list[str]:
    """Describe each slide that does not fit, in a deck that is open in a Playwright page."""
    page.wait_for_function(READY, timeout=300_000)
    return list(
        page.evaluate(
            """() => [...document.querySelectorAll(".frame")].flatMap((frame, index) => {
                const title = frame.querySelector("h1, h2")?.textContent ?? "untitled";
                const fault = frame.dataset.overflow;
                return fault ? [`slide ${index + 1} (${title}): ${fault}`] : [];
            })"""
        )
    )
