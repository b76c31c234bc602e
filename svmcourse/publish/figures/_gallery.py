"""The page that shows a folder's figures, and the catalogue that keeps them from run to run."""

import json
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from .._templates import render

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


def gallery(exhibits: list[Exhibit]) -> str:
    """The page, which lies beside the files and a copy of MathJax."""
    chapters = [(chapter, list(own)) for chapter, own in groupby(exhibits, lambda e: e.chapter)]
    return render("figures/gallery.html", chapters=chapters, mathjax=MATHJAX)
