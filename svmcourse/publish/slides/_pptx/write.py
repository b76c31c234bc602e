"""Assemble the slides of a PowerPoint file."""

import io
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from pptx.enum.shapes import PP_PLACEHOLDER as ROLE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from ...markdown.blocks import Block, Prose, Widget
from ...markdown.tree import branch, find, leaf, paragraph, plain
from ...notebook.quiz import quiz_questions
from ...remarks import remark
from .._blocks import NOT_LIVE
from .._deck import Deck, Slide
from ._equations import convert
from ._layout import Box, arrange, images_in, text_height, within
from ._pictures import Image, image_of
from ._shapes import add_panel, lengths, write_line, write_notes
from ._text import Panel, Paragraph, Reader
from .template import BODIES, FOOTERS, TITLES, Template, open_template, placeholders

_POINT = 12700


class _Page(NamedTuple):
    title: Paragraph
    items: list[Panel | Image]
    notes: list[Paragraph]
    cover: bool


def _items(blocks: list[Block], reader: Reader) -> list[Panel | Image]:
    items: list[Panel | Image] = []
    for block in blocks:
        if isinstance(block, Widget):
            reader.lost += ["a widget that has no fallback figure"] * (not block.fallback)
            block = block.fallback or Prose(paragraph(NOT_LIVE))
        for item in reader.items(block):
            last = items[-1] if items else None
            if (
                isinstance(item, Panel)
                and isinstance(last, Panel)
                and item.kind == last.kind == "text"
            ):
                last.paragraphs += item.paragraphs
            else:
                items.append(item)
    return items


def _without_quiz(slide: Slide) -> Iterator[Slide]:
    """The slide, or one for each question of its quiz, with the answer in the notes."""
    quizzes = [b for b in slide.blocks if isinstance(b, Widget) and quiz_questions(b.html)]
    others = [block for block in slide.blocks if block not in quizzes]
    if not quizzes:
        yield slide
    for prompt, options, answer in (q for quiz in quizzes for q in quiz_questions(quiz.html)):
        question = paragraph(branch("strong", "strong", [leaf("text", prompt)]))
        lines = map(Prose, [question, *map(paragraph, options)])
        notes = [*slide.notes, paragraph(f"Answer: {answer}")]
        yield replace(slide, blocks=[*others, *lines], notes=notes)


def _read(slide: Slide, reader: Reader) -> _Page:
    reader.lost += ["a picture in the title" for _ in find(slide.title, "image")]
    items = _items(slide.blocks, reader)
    return _Page(reader.line(slide.title), items, reader.prose(slide.notes), slide.cover)


def _box(shape: Any) -> Box:
    return Box(*((n or 0) / _POINT for n in (shape.left, shape.top, shape.width, shape.height)))


def _add_image(slide: Any, image: Image, box: Box) -> Any:
    picture = slide.shapes.add_picture(io.BytesIO(image.data), *lengths(box))
    picture._element.nvPicPr.cNvPr.set("descr", image.alt)
    return picture


def _title_size(layout: Any, title: Paragraph, box: Box) -> float | None:
    """A smaller font for a title that would not fit in the template's own."""
    own = placeholders(layout, TITLES)[0]._element.xpath(".//a:lvl1pPr/a:defRPr/@sz")
    master = layout.slide_master.element.xpath(".//p:titleStyle/a:lvl1pPr/a:defRPr/@sz")
    size = given = int([*own, *master, 4400][0]) / 100
    while size > 12 and text_height(title, size, 0.88 * box.width) > box.height:
        size -= 1
    return size if size < given else None


class _Writer:
    def __init__(self, deck: Deck, template: Template) -> None:
        self.deck, self.template = deck, template
        self.width = template.presentation.slide_width / _POINT
        self.height = template.presentation.slide_height / _POINT
        self.logo = image_of(deck.logo) if deck.logo else None

    def add(self, page: _Page, first: bool) -> None:
        template = self.template
        layout = template.title if first else template.cover if page.cover else template.content
        slide = template.presentation.slides.add_slide(layout)
        title = placeholders(slide, TITLES)[0]
        write_line(title.text_frame, page.title, _title_size(layout, page.title, _box(title)))
        body = next(iter(placeholders(slide, BODIES)), None)
        if first:
            self._credits(slide, body, _box(title))
        elif not page.cover:
            self._content(slide, page, body, _box(title))
            self._footer(slide, layout)
        for shape in list(slide.placeholders):
            if not shape.has_text_frame or not shape.text_frame.text:
                shape._element.getparent().remove(shape._element)
        if page.notes:
            write_notes(slide.notes_slide.notes_text_frame, page.notes)

    def _below(self, title: Box) -> Box:
        top = min(title.top + title.height, 0.7 * self.height)
        return Box(0.05 * self.width, top, 0.9 * self.width, 0.92 * self.height - top)

    def _credits(self, slide: Any, body: Any, title: Box) -> None:
        deck = self.deck
        if lines := [line for line in (deck.series, deck.author, deck.date) if line]:
            body = body or slide.shapes.add_textbox(*lengths(self._below(title)))
            body.text_frame.text = "\n".join(lines)
        if self.logo:
            place = Box(
                0.78 * self.width, 0.05 * self.height, 0.17 * self.width, 0.11 * self.height
            )
            picture = _add_image(slide, self.logo, within(self.logo, place))
            # A logo is usually drawn for a white page.
            fill = picture._element.spPr.get_or_change_to_solidFill()
            fill.get_or_change_to_srgbClr().val = "FFFFFF"

    def _content(self, slide: Any, page: _Page, body: Any, title: Box) -> None:
        area = _box(body) if body else self._below(title)
        layout = arrange(page.items, area, largest=24 * self.height / 540)
        for item, box in zip(page.items, layout.boxes, strict=True):
            if isinstance(item, Image):
                _add_image(slide, item, box)
            elif item.kind == "text":
                add_panel(slide, item, box, layout.size, body)
                body = None
            else:
                add_panel(slide, item, box, layout.size)
                for image, place in images_in(item, box, layout.size) if item.rows else ():
                    _add_image(slide, image, place)

    def _footer(self, slide: Any, layout: Any) -> None:
        for source in placeholders(layout, FOOTERS):
            role = source.placeholder_format.type
            if role == ROLE.DATE:
                continue
            slide.shapes.clone_placeholder(source)
            shape = placeholders(slide, (role,))[0]
            if role == ROLE.FOOTER:
                shape.left, shape.top, shape.width, shape.height = lengths(_box(source))
                shape.text_frame.text = source.text_frame.text or plain(self.deck.front.title)
            else:
                for field in source._element.iter(qn("a:fld")):
                    number = deepcopy(field)
                    number.find(qn("a:t")).text = str(len(self.template.presentation.slides))
                    shape.text_frame.paragraphs[0]._p.append(number)
        if self.logo:
            place = Box(
                0.8 * self.width, 0.94 * self.height, 0.09 * self.width, 0.045 * self.height
            )
            _add_image(slide, self.logo, within(self.logo, place))


def _pages(deck: Deck, name: str) -> list[_Page]:
    """The slides with their equations. What they cannot hold is remarked on."""
    readers, pages = [], []
    for slide in (each for whole in (deck.front, *deck.slides) for each in _without_quiz(whole)):
        readers.append(Reader())
        pages.append(_read(slide, readers[-1]))
    convert([formula for reader in readers for formula in reader.formulae])
    for text in deck.remarks:
        remark(text)
    for number, reader in enumerate(readers, 1):
        for thing in reader.lost:
            remark(f"{name}, slide {number}: PowerPoint cannot show {thing}.")
        for formula in (formula for formula in reader.formulae if formula.office is None):
            remark(f"{name}, slide {number}: this formula stays as TeX: {formula.tex}")
    return pages


def _list_notes_master(presentation: Any) -> None:
    """python-pptx adds the part, but leaves it out of the presentation's list."""
    root, kind = presentation.element, RELATIONSHIP_TYPE.NOTES_MASTER
    masters = [key for key, link in presentation.part.rels.items() if link.reltype == kind]
    if masters and root.find(qn("p:notesMasterIdLst")) is None:
        listed = etree.Element(qn("p:notesMasterIdLst"))
        etree.SubElement(listed, qn("p:notesMasterId"), {qn("r:id"): masters[0]})
        root.find(qn("p:sldMasterIdLst")).addnext(listed)


def write_pptx(deck: Deck, path: Path, template: Path | None = None) -> None:
    """Write ``deck`` on our template or on the lecturer's own."""
    pages = _pages(deck, path.name)
    writer = _Writer(deck, open_template(template))
    for index, page in enumerate(pages):
        writer.add(page, first=index == 0)
    presentation = writer.template.presentation
    _list_notes_master(presentation)
    about = presentation.core_properties
    about.title, about.author = plain(deck.front.title)[:255], deck.author[:255]
    about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    presentation.save(str(path))
