"""The index that ``static/search.js`` reads: each place in the book, and what it defines.

A place is a section, a numbered box, a figure, or an entry of the glossary or of the API reference.
It has a *claim* to the terms in its title, and to those that it sets in bold or italics or
abbreviates.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx

from ..._utils.words import any_spelling, spellings, tr
from ..markdown.tree import split_lead

#: For each kind of place, the strength of its claim to its title and to a term that it stresses.
_STRENGTHS = {
    "definition": (10, 10),
    "chapter": (8, 6),
    "section": (7, 6),
    "glossary": (5, 4),
    "api": (5, 2),
    **dict.fromkeys(("theorem", "lemma", "proposition", "corollary"), (8, 6)),
}
_WEAK, _DEFINED, _NUMBER = 2, 15, 20
_OUTSIDE_CHAPTERS = 0.7
_PLACES = "section[id], .svm-box[id], figure[id], p[id^=term-]:not([id*='--'])"
_UNREAD = (
    ".svm-answer, .svm-hints, .svm-scores, "
    "script, style, nav, summary, .headerlink, .eqno, .toctree-wrapper, .svm-solution, "
    ".svm-objectives, .svm-live, .svm-still, .svm-output, .svm-overview, .field-list > dt, "
    ".svm-problem, .svm-formula-sheet > section"
)
_LEAD = re.compile(r"(?P<number>[^\s(]+ \w+\.\d+[a-z]?)?[^(]*(?:\((?P<title>.*)\))?")
#: In a text, formula number i is the character `_FORMULA` + i, which is one for private use.
_FORMULA = 0xF0000
_LONGEST_FORMULA = 160


@dataclass
class _Place:
    address: str
    title: str
    page: str
    kind: str
    claims: list[tuple[str, float, int]] = field(default_factory=list)  # term, strength, paragraph
    paragraphs: list[tuple[str, str]] = field(default_factory=list)  # text, id
    code: str = ""
    see: str = ""  # where an entry of the glossary sends its reader

    def claim(self, term: str, strength: float, paragraph: int = -1) -> None:
        factor = 1 if self.address.startswith("chapters/") else _OUTSIDE_CHAPTERS
        if term.strip():
            self.claims.append((term, round(strength * factor, 1), paragraph))


def _text(element: Tag | None) -> str:
    return " ".join(element.get_text().split()) if element else ""


def _abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """Each word in brackets that is made of the initials of the words before it, and those."""
    for bracket in re.finditer(r" \(([^\W\d]{2,8}?)s?\)", text):
        words = re.findall(r"\w+", text[: bracket.start()])[-len(bracket[1]) :]
        if "".join(word[0] for word in words).lower() == bracket[1].lower():
            yield bracket[1], " ".join(words)


def _kind(element: Tag) -> str:
    classes = element.get_attribute_list("class")
    if kinds := [name for name in classes if re.match("svm-(?!box)", name or "")]:
        return kinds[0].removeprefix("svm-")
    if element.name == "section":
        return "chapter" if element.find("h1", recursive=False) else "section"
    return "glossary" if element.name == "p" else "figure"


def _entries_as_sections(body: Tag) -> None:
    """Make a place of each entry that autodoc wrote, and none of the heading that groups them."""
    for signature in body.find_all("dt", class_="sig"):
        name = signature.find(class_="descname")
        signature.string = signature.get_text().removesuffix("#").removesuffix("[source]")
        entry = signature.parent
        if name and entry and (group := entry.parent) and group.name == "section":
            entry.name, signature.name, name.name = "section", "pre", "h2"
            entry.attrs = {"id": str(signature.get("id", "")), "class": "svm-api"}
            entry.insert(0, name)
            if not group.h1:
                del group["id"]
    for fields in body.find_all("dl", class_="field-list"):
        for parameter in fields.find_all(["em", "strong"]):
            parameter.unwrap()


def _open(element: Tag, address: str, page: str) -> _Place:
    """A place with its title, which is taken out of the element."""
    kind = _kind(element)
    label = element.select_one("h1, h2, h3, h4, h5, h6" if element.name == "section" else "strong")
    title = _text(label.extract() if label else None).removesuffix(".").rstrip(" :")
    fragment = "" if kind == "chapter" else f"#{element['id']}"
    place = _Place(address + fragment, title or tr("Figure"), page, kind)
    strength = _STRENGTHS.get(kind, (_WEAK, _WEAK))[0]
    if element.name in ("section", "p"):
        if number := re.match(r"(\d+)\. ", title):
            for word in spellings("Chapter"):
                place.claim(f"{word} {number[1]}", _NUMBER)
            title = title[number.end() :]
        place.claim(re.sub(r" \(.*\)", "", title), strength)
        # A title that names several things has a lesser claim to each.
        for term in re.split(rf"[,:()]| {any_spelling('and')} ", title):
            place.claim(term, strength - 1)
    elif lead := _LEAD.match(title):
        if lead["number"]:  # "théorème 7.2" finds Theorem 7.2
            word, digits = lead["number"].split()
            for spelling in spellings(split_lead(word)[0] or word):
                place.claim(f"{spelling} {digits}", _NUMBER + strength)
        place.claim(lead["title"] or "", strength)
    return place


def _read(block: Tag, place: _Place) -> None:
    """Add a paragraph, a row of a table or some code to its place."""
    if block.name == "pre":
        place.code = " ".join(dict.fromkeys(re.findall(r"\w{3,}", f"{place.code} {block.text}")))
        return
    cells = block.select("th, td") if block.name == "tr" else [block]
    if not (text := ", ".join(filter(None, map(_text, cells)))):
        return
    text += ";" if block.name == "tr" else ""
    strength, at = _STRENGTHS.get(place.kind, (_WEAK, _WEAK))[1], len(place.paragraphs)
    for stressed in block.select("em, strong"):
        classes = stressed.get_attribute_list("class")
        if "svm-term" in classes:
            place.claim(_text(stressed), _DEFINED, at)
        elif "svm-lead" in classes:
            place.claim(_text(stressed).partition("(")[2], _WEAK, at)
        else:
            place.claim(_text(stressed), strength, at)
    for _, words in _abbreviations(text):
        place.claim(words, strength, at)
    if place.kind == "glossary" and (links := block.select("a[href*='chapters/']")):
        addresses = [str(link["href"]) for link in links]
        taught = next((address for address in addresses if "#term-" in address), addresses[0])
        place.see = re.sub(r"^(\.\./)*|#term-.*", "", taught)
    place.paragraphs.append((text, str(block.get("id", ""))))


def _anchor_paragraphs(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Let a result point into a section."""
    for section in doctree.findall(nodes.section):
        paragraphs = [child for child in section.children if isinstance(child, nodes.paragraph)]
        for number, paragraph in enumerate(paragraphs, 1):
            if number > 1 and section["ids"] and not paragraph["ids"]:
                paragraph["ids"].append(f"{section['ids'][0]}--{number}")


class SearchIndex:
    """Reads the pages as they are written, and writes the index after them."""

    def __init__(self, app: Sphinx) -> None:
        self._pages: dict[str, list[_Place]] = {}
        self._formulas: dict[str, int] = {}
        app.connect("doctree-resolved", _anchor_paragraphs)
        app.connect("html-page-context", self._add)
        app.connect("build-finished", self._write)

    def _add(self, app: Sphinx, name: str, _: str, context: dict[str, Any], doctree: Any) -> None:
        if doctree is None or {"nosearch", "no-search"} & set(app.env.metadata[name]):
            return
        body = BeautifulSoup(context["body"], "lxml")
        for code in body.find_all(["pre", "code"]):  # Selectors are slow over all its tokens.
            code.string = code.get_text()
        _entries_as_sections(body)
        for element in body.select(_UNREAD):
            element.extract()
        for formula in body.select(".math"):
            formula.string = self._character(_text(formula))
        address, page = app.builder.get_target_uri(name), _text(body.h1)
        places = {id(element): _open(element, address, page) for element in body.select(_PLACES)}
        for block in body.select("p, dt, tr, pre, div.math"):
            owners = (places.get(id(element)) for element in (block, *block.parents))
            if (place := next(filter(None, owners), None)) and not block.find_parent("tr"):
                _read(block, place)
        self._pages[name] = list(places.values())

    def _character(self, formula: str) -> str:
        tex = re.sub(r"^\\[(\[]|\\[)\]]$", "", formula)
        if len(tex) > _LONGEST_FORMULA or "\\begin" in tex:
            return "…"
        return chr(_FORMULA + self._formulas.setdefault(tex, len(self._formulas)))

    def _write(self, app: Sphinx, error: Exception | None) -> None:
        if error or not getattr(app.builder, "search", False):
            return
        order = dict.fromkeys([*app.env.collect_relations(), *sorted(self._pages)])
        places = [place for name in order for place in self._pages.get(name, ())]
        texts = [place.title for place in places]
        texts += [text for place in places for text, _ in place.paragraphs]
        index = {
            "places": [asdict(place) for place in places],
            "formulas": list(self._formulas),
            "abbreviations": sorted({pair for text in texts for pair in _abbreviations(text)}),
        }
        # A script, since a page that was opened from disk may fetch nothing else.
        script = f"window.svmSearchIndex = {json.dumps(index, separators=(',', ':'))};"
        Path(app.outdir, "searchindex.js").write_text(script, encoding="utf-8")
