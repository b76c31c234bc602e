"""Bind the pages of the site into one HTML document, behind a cover and the contents."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from .._assets import mathjax_script
from .._templates import render
from ..markdown.html import line_html
from ..notebook.quiz import quiz_questions, written_out
from ..site.extension import STYLES

_SCREEN_ONLY = (
    ".svm-answer, .svm-hints, .svm-scores, "
    ".headerlink, .svm-links, .toctree-wrapper, .svm-code, .svm-live noscript, article > script"
)


@dataclass
class Heading:
    """A line of the contents, which points at the element with the id ``target``."""

    target: str
    label: str
    text: str
    below: list[Heading] = field(default_factory=list)


@dataclass
class _Page:
    address: str
    article: Tag
    part: str
    nested: bool


def _resolve(page: str, link: str) -> str:
    """The address that a link on a page leads to, from the root of the site."""
    path = unquote(urlsplit(link).path)
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page


def _pages(site: Path) -> Iterator[_Page]:
    """The pages in reading order."""
    address = "index.html"
    while True:
        soup = BeautifulSoup((site / address).read_text(encoding="utf-8"), "lxml")
        if redirect := soup.select_one("meta[http-equiv=Refresh]"):
            address = _resolve(address, str(redirect["content"]).partition("url=")[2])
            continue
        current = soup.select_one("nav.bd-links p.caption + ul:has(li.current)")
        caption = current.find_previous_sibling("p") if current else None
        nested = soup.select_one("nav.bd-links li.toctree-l2.current") is not None
        for article in soup.select("article.bd-article"):
            yield _Page(address, article, caption.get_text(strip=True) if caption else "", nested)
        following = soup.select_one("link[rel=next]")
        if following is None:
            return
        address = _resolve(address, str(following["href"]))


def _adopt(page: _Page, prefixes: dict[str, str]) -> None:
    """Make a page's ids unique in the book, and its links and pictures work from there."""
    article, prefix = page.article, prefixes[page.address]
    for element in article.select(_SCREEN_ONLY):
        element.decompose()
    for widget in article.select(".svm-live"):
        if questions := [written_out(question) for question in quiz_questions(str(widget))]:
            quiz = render("pdf/quiz.html", questions=questions, line=line_html)
            widget.replace_with(BeautifulSoup(quiz, "html.parser"))
    for fold in article.select("details"):
        fold["open"] = ""
    for element in article.select("[id]"):
        element["id"] = f"{prefix}-{element['id']}"
    article["id"], article["style"] = prefix, f"page: {prefix}"
    for image in article.select("img[src]"):
        if not urlsplit(str(image["src"])).scheme:
            image["src"] = _resolve(page.address, str(image["src"]))
    for link in article.select("a[href]"):
        parts = urlsplit(str(link["href"]))
        if target := not parts.scheme and prefixes.get(_resolve(page.address, str(link["href"]))):
            link["href"] = f"#{target}-{parts.fragment}" if parts.fragment else f"#{target}"
        elif not parts.scheme:
            del link["href"]


def _heading(element: Tag, target: str) -> Heading:
    copy = BeautifulSoup(element.decode_contents(), "html.parser")
    for link in copy.select("a"):
        link.unwrap()
    text = copy.get_text().replace("\\(", "").replace("\\)", "")
    return Heading(target, Markup(str(copy)), " ".join(text.split()))


def _outline(pages: list[_Page]) -> list[Heading]:
    """Parts, their chapters and those chapters' sections."""
    outline: list[Heading] = []
    siblings, part = outline, ""
    for page in pages:
        target = str(page.article["id"])
        chapter = _heading(page.article.select_one("h1") or Tag(name="h1"), target)
        if page.part != part:
            part, siblings = page.part, outline
            if part:
                outline.append(Heading(target, part, part))
                siblings = outline[-1].below
        if page.nested and siblings:
            siblings[-1].below.append(chapter)
            continue
        for section in page.article.select("section[id]:has(> h2)"):
            chapter.below.append(_heading(section.select("h2")[0], str(section["id"])))
        siblings.append(chapter)
    return outline


def _css_escaped(text: str) -> str:
    return "".join(c if c.isalnum() else f"\\{ord(c):06x}" for c in text)


def bind(site: Path, title: str, author: str, paper: str, front: bool) -> tuple[str, list[Heading]]:
    """The document, to be saved in ``site``, and its outline. ``front`` keeps the front page."""
    pages = list(_pages(site))[0 if front else 1 :]
    prefixes = {page.address: f"page{number}" for number, page in enumerate(pages)}
    heads = {}
    for page in pages:
        _adopt(page, prefixes)
        if h1 := page.article.select_one("h1"):
            heads[page.article["id"]] = _css_escaped(_heading(h1, "").text)
    outline = _outline(pages)
    html = render(
        "pdf/book.html",
        title=title,
        author=author,
        paper=paper,
        pages=pages,
        heads=heads,
        outline=outline,
        chapters={prefixes[page.address] for page in pages if not page.nested},
        styles=("pygments.css", *STYLES),
        mathjax=mathjax_script(),
    )
    return html, outline
