"""The page that shows a folder's figures, and the catalogue that keeps them from run to run."""

from __future__ import annotations

import json
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from .._assets import mathjax_settings

MATHJAX = "mathjax.js"
CATALOGUE = "gallery.json"


class Exhibit(NamedTuple):
    """A figure, where it comes from, and what was written for it. Caption and chapter are HTML."""

    name: str
    caption: str
    alt: str
    notebook: str
    chapter: str
    frame: str
    style: str
    formats: list[str]

    @property
    def picture(self) -> str:
        """The file that the page shows. A browser cannot show a PDF as a picture."""
        shown = (f"{self.name}.{end}" for end in ("png", "svg") if end in self.formats)
        return next(shown, f"previews/{self.name}.png")


def catalogue(exhibits: list[Exhibit]) -> str:
    """The text from which `earlier` reads these exhibits."""
    return json.dumps([exhibit._asdict() for exhibit in exhibits], indent=1)


def earlier(folder: Path) -> list[Exhibit]:
    """The exhibits of earlier runs, less the files that have gone since."""
    try:
        listed = [Exhibit(**entry) for entry in json.loads((folder / CATALOGUE).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []
    left = (
        one._replace(formats=[e for e in one.formats if (folder / f"{one.name}.{e}").is_file()])
        for one in listed
    )
    return [one for one in left if one.formats and (folder / one.picture).is_file()]


def _card(exhibit: Exhibit) -> str:
    name = exhibit.name
    picture = f'<img src="{exhibit.picture}" alt="{escape(exhibit.alt)}" loading="lazy">'
    links = " ".join(f'<a href="{name}.{e}">{e.upper()}</a>' for e in (*exhibit.formats, "tex"))
    return (
        f'<figure id="{name}">{picture}<figcaption><h3>{name}</h3>'
        f"{exhibit.caption}<p>{links} in {exhibit.style} style</p>"
        "<details><summary>Beamer frame</summary>"
        f"<pre>{escape(exhibit.frame)}</pre></details></figcaption></figure>"
    )


def gallery(exhibits: list[Exhibit]) -> str:
    """The page, which lies beside the files and a copy of MathJax."""
    css = Path(__file__).with_name("gallery.css").read_text(encoding="utf-8")
    mathjax = mathjax_settings(elements=[".math"])
    links, chapters = [], []
    for number, (chapter, own) in enumerate(groupby(exhibits, lambda exhibit: exhibit.chapter)):
        links.append(f'<a href="#part-{number}">{chapter}</a>')
        cards = "".join(map(_card, own))
        chapters.append(f'<h2 id="part-{number}">{chapter}</h2><div class="cards">{cards}</div>')
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<title>Figures</title><link rel="icon" href="data:,"><style>{css}</style>',
            f'<script>{mathjax}</script><script defer src="{MATHJAX}"></script>',
            "</head><body><main><h1>Figures</h1>",
            "<p>To use a Beamer frame, put this folder on <code>\\graphicspath</code>, then paste "
            "the frame or <code>\\input</code> its file. The figures of svmcourse are licensed "
            "under CC BY 4.0.</p>",
            f'<nav aria-label="Chapters">{"".join(links)}</nav>',
            *chapters,
            "</main></body></html>\n",
        ]
    )
