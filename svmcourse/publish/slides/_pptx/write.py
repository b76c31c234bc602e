"""Assemble the slides of a PowerPoint file."""

import io
import locale
import math
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, cast

from lxml import etree
from pptx.enum.shapes import PP_PLACEHOLDER as ROLE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from ...._utils.words import ENGLISH, language
from ...markdown.blocks import Picture, Prose, Widget
from ...markdown.tree import find, paragraph, plain
from ...remarks import remark
from .._answers import answer_step, before
from .._blocks import not_live
from .._deck import Deck, Slide
from ._animation import appear_on_click
from ._equations import convert
from ._layout import Box, arrange, images_in, text_height, within
from ._pictures import Image, image_of
from ._shapes import add_panel, lengths, write_credit, write_line, write_notes
from ._text import Panel, Paragraph, Reader
from .template import BODIES, FOOTERS, TITLES, Template, open_template, placeholders

_POINT = 12700


class _Item(NamedTuple):
    """An ``answer`` waits for a click. Until then, a figure shows its ``earlier`` stage."""

    shown: Panel | Image
    answer: bool
    earlier: Image | None


class _Page(NamedTuple):
    title: Paragraph
    items: list[_Item]
    notes: list[Paragraph]
    cover: bool


def _is_text(item: _Item) -> bool:
    return isinstance(item.shown, Panel) and item.shown.kind == "text"


def _items(slide: Slide, reader: Reader) -> list[_Item]:
    items: list[_Item] = []
    answer = answer_step(slide) or math.inf  # Turning to a slide that is all answer is the click.
    for block in slide.blocks:
        is_late, earlier = block.step >= answer, None
        if isinstance(block, Picture) and block.step < answer < block.step + len(block.stages):
            is_late, earlier = True, image_of(before(block, answer))
        if isinstance(block, Widget):
            reader.lost += ["a widget that has no fallback figure"] * (not block.fallback)
            block = block.fallback or Prose(paragraph(not_live()))
        for shown in reader.items(block):
            item = _Item(shown, is_late, earlier)
            if items and _is_text(item) and _is_text(items[-1]) and items[-1].answer == is_late:
                cast(Panel, items[-1].shown).paragraphs += cast(Panel, shown).paragraphs
            else:
                items.append(item)
    return items


def _read(slide: Slide, reader: Reader) -> _Page:
    reader.lost += ["a picture in the title" for _ in find(slide.title, "image")]
    items = _items(slide, reader)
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
        lines = [line for line in (deck.series, deck.author, deck.date) if line]
        if lines or deck.credit:
            body = body or slide.shapes.add_textbox(*lengths(self._below(title)))
            body.text_frame.text, body.text_frame.word_wrap = "\n".join(lines), True
        if deck.credit:  # In the subtitle, whose colour suits any template's background.
            write_credit(body.text_frame, Reader().line(deck.credit), 13 * self.height / 540)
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
        layout = arrange([item.shown for item in page.items], area, 24 * self.height / 540)
        answers = []
        for (item, is_answer, earlier), box in zip(page.items, layout.boxes, strict=True):
            if earlier:
                _add_image(slide, earlier, box)
            if isinstance(item, Image):
                shapes = [_add_image(slide, item, box)]
            elif item.kind == "text":
                shapes, body = [add_panel(slide, item, box, layout.size, body)], None
            else:
                shapes = [add_panel(slide, item, box, layout.size)]
                inside = images_in(item, box, layout.size) if item.rows else ()
                shapes += [_add_image(slide, image, place) for image, place in inside]
            answers += shapes * is_answer
        if answers:
            appear_on_click(slide, answers)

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
    for slide in (deck.front, *deck.slides):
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


def _set_language(presentation: Any) -> None:
    """Text in English keeps the template's variety of it."""
    presentation.core_properties.language = language()
    if language() != ENGLISH:
        tag = locale.normalize(language()).partition(".")[0].replace("_", "-")
        for slide in presentation.slides:
            for run in slide.element.xpath(".//a:r"):
                run.get_or_add_rPr().set("lang", tag)


def write_pptx(deck: Deck, path: Path, template: Path | None = None) -> None:
    """Write ``deck`` on our template or on the lecturer's own."""
    pages = _pages(deck, path.name)
    writer = _Writer(deck, open_template(template))
    for index, page in enumerate(pages):
        writer.add(page, first=index == 0)
    presentation = writer.template.presentation
    _list_notes_master(presentation)
    _set_language(presentation)
    about = presentation.core_properties
    about.title, about.author = plain(deck.front.title)[:255], deck.author[:255]
    about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    presentation.save(str(path))
