"""Write a deck as one HTML page on reveal.js."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...widgets import bundle
from .._assets import mathjax_script, package_file
from .._templates import render
from ..markdown.blocks import Block, Code, Markup, Picture, Printed, Prose, Widget
from ..markdown.html import code_html, line_html, to_html
from ..markdown.tree import Node, plain
from ..remarks import remark
from ._blocks import continues_formula
from ._deck import Deck

#: A JavaScript expression that is true once a deck is typeset and fitted.
READY = "document.documentElement.hasAttribute('data-deck-ready')"

_PANDAS_STYLE = re.compile(r"<style scoped[^>]*>.*?</style>", re.DOTALL)
_PUNCTUATED = re.compile(r'[(“]*<span class="math">[^<]*</span>[,.;:!?)”]*')
_CLASSES = {
    Prose: "prose",
    Code: "listing",
    Printed: "listing",
    Markup: "markup",
    Picture: "stage picture",
    Widget: "stage live",
}


def deck_assets() -> dict[str, Path]:
    """The third-party files of a deck, which several decks may share."""
    reveal = "_static/revealjs/dist/reveal"
    return {
        "mathjax": mathjax_script(),
        "reveal": package_file("sphinx_revealjs", f"{reveal}.js"),
    }


def _prose_html(node: Node) -> str:
    """A formula is drawn as a picture, beside which a browser would break even at a comma."""
    return _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', to_html(node))


def _classes(block: Block) -> str:
    return "prose continued" if continues_formula(block) else _CLASSES[type(block)]


def render_deck(template: str, deck: Deck, shared: Mapping[str, str], **values: object) -> str:
    """Fill a template that draws on the macros of frames.html."""
    for text in deck.remarks:
        remark(text)
    return render(
        f"slides/{template}",
        deck=deck,
        title=plain(deck.front.title),
        assets=deck_assets(),
        shared=shared,
        program=lambda name: bundle(Path(__file__).parent / "static" / name),
        classes=_classes,
        line=line_html,
        prose=_prose_html,
        code=code_html,
        output=lambda node: _PANDAS_STYLE.sub("", to_html(node)),
        **values,
    )


def deck_html(deck: Deck, shared: Mapping[str, str] | None = None) -> str:
    """The page of a deck. ``shared`` gives the address of assets that it need not hold."""
    return render_deck("deck.html", deck, shared or {})


def overflowing_slides(page: Any) -> list[str]:
    """Describe each slide that does not fit, in a deck that is open in a Playwright page."""
    page.wait_for_function(READY, timeout=300_000)
    return list(
        page.evaluate(
            """() => [...document.querySelectorAll(".frame")].flatMap((frame) => {
                const title = frame.querySelector("h1, h2")?.textContent ?? "untitled";
                const fault = frame.dataset.overflow;
                return fault ? [`slide ${frame.dataset.number} (${title}): ${fault}`] : [];
            })"""
        )
    )
