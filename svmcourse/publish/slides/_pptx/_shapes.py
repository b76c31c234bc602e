"""Fill PowerPoint shapes with text and equations."""

import re
from copy import deepcopy
from dataclasses import replace
from typing import Any

from lxml import etree
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt

from . import _layout as layout
from ._equations import DRAWING_2010, as_runs
from ._layout import Box
from ._text import Formula, Panel, Paragraph, Run

INK = "1B2430"
#: The rule and the fill of each kind of panel.
_COLOURS = {
    "theorem": ("0B5C9E", "E9F0F6"),
    "definition": ("00745A", "E8F2F0"),
    "example": ("7449A8", "F2EFF7"),
    "trap": ("B8430B", "F9EEE9"),
    "proof": ("566273", "F0F1F2"),
    "code": ("F3F5F8", "F3F5F8"),
    "printed": ("D9DEE6", "FFFFFF"),
}
_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_NUMERALS = {"a": "alphaLc", "A": "alphaUc", "i": "romanLc", "I": "romanUc"}
_LINK_IN_TEXT_COLOUR = (
    f'<a:extLst {nsdecls("a")}><a:ext uri="{{A12FA001-AC4F-418D-AE19-62706E023703}}">'
    '<c:hlinkClr xmlns:c="http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor" '
    'val="tx"/></a:ext></a:extLst>'
)
_LIGHT_TABLE = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"


def lengths(box: Box) -> list[Pt]:
    """A box in PowerPoint's unit."""
    return [Pt(length) for length in box]


def _add_run(paragraph: Any, run: Run, size: float | None) -> None:
    for index, text in enumerate(run.text.split("\v")):
        if index:
            paragraph.add_line_break()
        if text:
            _add_words(paragraph, replace(run, text=text), size)


def _add_words(paragraph: Any, run: Run, size: float | None) -> None:
    added = paragraph.add_run()
    added.text = run.text
    added.font.bold, added.font.italic = run.bold or None, run.italic or None
    added.font.underline = run.underlined or None
    if run.struck:
        added.font._element.set("strike", "sngStrike")
    if size:
        added.font.size = Pt(round(size))
    if run.code:
        added.font.name = "Consolas"
    if run.colour:
        added.font.color.rgb = RGBColor.from_string(run.colour)
    if run.shift:
        added.font._element.set("baseline", "30000" if run.shift > 0 else "-25000")
    if re.match(r"https?:|mailto:", run.link):
        added.hyperlink.address = run.link


def write_line(frame: Any, text: Paragraph, size: float | None = None) -> None:
    """Put a title in a text frame. Its formulae are text, so that outlines can show them."""
    for run in as_runs(text):
        _add_run(frame.paragraphs[0], run, size)


def write_credit(frame: Any, text: Paragraph, size: float) -> None:
    """Add small print to a text frame. A theme's colour for links may not suit a dark cover."""
    paragraph = frame.add_paragraph() if frame.text else frame.paragraphs[0]
    paragraph.space_before = Pt(size)
    for run in as_runs(text):
        _add_run(paragraph, run, size)
    for link in paragraph._p.iter(qn("a:hlinkClick")):
        link.append(parse_xml(_LINK_IN_TEXT_COLOUR))


def write_notes(frame: Any, paragraphs: list[Paragraph]) -> None:
    """Put speaker notes in a text frame, with formulae as text for the presenter's view."""
    for index, text in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        for run in [Run("• ")] * bool(text.bullet) + as_runs(text):
            _add_run(paragraph, run, None)


def _format(paragraph: Any, text: Paragraph, size: float, gap: float) -> None:
    paragraph.alignment = PP_ALIGN.CENTER if text.centred else PP_ALIGN.LEFT
    paragraph.line_spacing, paragraph.space_before, paragraph.space_after = 1.0, Pt(gap), Pt(0)
    paragraph.level = min(max(text.level - bool(text.bullet), 0), 8)  # else numbering restarts
    settings = paragraph._p.get_or_add_pPr()
    settings.set("marL", str(Pt(text.level * layout.INDENT * size)))
    settings.set("indent", str(-Pt(layout.INDENT * size) if text.bullet else 0))
    if text.bullet.isdigit():
        scheme = _NUMERALS.get(text.numerals, "arabic") + "Period"
        start = str(max(int(text.bullet), 1))
        etree.SubElement(settings, qn("a:buAutoNum"), type=scheme, startAt=start)
    elif text.bullet:
        etree.SubElement(settings, qn("a:buChar"), char=text.bullet)
    else:
        etree.SubElement(settings, qn("a:buNone"))


def _write(
    frame: Any, texts: list[Paragraph], size: float, gap: float, native: bool, ink: str = ""
) -> None:
    """Replace a frame's text. Equations take their size and colour from its list style."""
    body = frame._txBody
    for old in body.findall(qn("a:p")):
        body.remove(old)
    fill = f'<a:solidFill><a:srgbClr val="{ink}"/></a:solidFill>' if ink else ""
    font = f'<a:defRPr sz="{100 * round(size)}">{fill}</a:defRPr>'
    depth = min(1 + max((text.level for text in texts), default=0), 9)
    levels = "".join(f"<a:lvl{n}pPr>{font}</a:lvl{n}pPr>" for n in range(1, depth + 1))
    style = parse_xml(f"<a:lstStyle {nsdecls('a')}>{levels}</a:lstStyle>")
    for old in body.findall(qn("a:lstStyle")):
        body.remove(old)
    body.insert(1, style)
    for index, text in enumerate(texts or [Paragraph([])]):
        paragraph = frame.add_paragraph()
        _format(paragraph, text, size, gap * bool(index))
        for item in text.items:
            if native and isinstance(item, Formula) and item.office is not None:
                paragraph._p.append(deepcopy(item.office))
            else:
                for run in as_runs(Paragraph([item])):
                    _add_run(paragraph, run, size)
        etree.SubElement(paragraph._p, qn("a:endParaRPr"), sz=str(100 * round(size)))


def _fill(shape: Any, panel: Panel, size: float, native: bool) -> None:
    if panel.kind == "table":
        for row, texts in zip(shape.table.rows, panel.rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.vertical_anchor = MSO_ANCHOR.TOP if text.images else MSO_ANCHOR.MIDDLE
                _write(cell.text_frame, [text], size * layout.TABLE_SCALE, 0, native)
    elif panel.kind in ("code", "printed"):
        _write(shape.text_frame, panel.paragraphs, size * layout.CODE_SCALE, 0, native, INK)
    else:
        gap, ink = layout.PARAGRAPH_GAP * size, "" if panel.kind == "text" else INK
        _write(shape.text_frame, panel.paragraphs, size, gap, native, ink)


def _table(slide: Any, panel: Panel, box: Box, size: float) -> Any:
    widths = layout.column_widths(panel, size, box.width)
    heights = layout.row_heights(panel, size, box.width)
    centred = box._replace(left=box.left + (box.width - sum(widths)) / 2)
    shape = slide.shapes.add_table(len(heights), len(widths), *lengths(centred))
    shape._element.find(f".//{qn('a:tableStyleId')}").text = _LIGHT_TABLE
    shape.table.first_row = len(heights) > 1 and not any(c.images for c in panel.rows[0])
    shape.table.horz_banding = not any(cell.images for row in panel.rows for cell in row)
    for column, width in zip(shape.table.columns, widths, strict=True):
        column.width = Pt(width)
    for row, height in zip(shape.table.rows, heights, strict=True):
        row.height = Pt(height)
    return shape


def _text_shape(shape: Any, panel: Panel, box: Box, size: float) -> Any:
    shape.left, shape.top, shape.width, shape.height = lengths(box)
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    padding = Pt(0 if panel.kind == "text" else layout.PADDING * size)
    frame.margin_left = frame.margin_right = padding
    frame.margin_top = frame.margin_bottom = 0
    if panel.kind in _COLOURS:
        rule, fill = map(RGBColor.from_string, _COLOURS[panel.kind])
        shape.fill.solid()
        shape.fill.fore_color.rgb, shape.line.color.rgb, shape.line.width = fill, rule, Pt(1.25)
    return shape


def add_panel(slide: Any, panel: Panel, box: Box, size: float, placeholder: Any = None) -> Any:
    """Put a panel on a slide, in ``placeholder`` if one is given, and return its shape."""
    if panel.kind == "table":
        shape = _table(slide, panel, box, size)
    else:
        shape = _text_shape(placeholder or slide.shapes.add_textbox(0, 0, 0, 0), panel, box, size)
    _fill(shape, panel, size, native=True)
    if shape._element.find(f".//{{{DRAWING_2010}}}m") is None:
        return shape
    # As PowerPoint does, offer the shape twice: with equations, and for programs without them.
    # LibreOffice takes any choice that requires the prefix "a14", and then drops the equations;
    # so the namespace is required under another prefix.
    both = etree.fromstring(
        f'<mc:AlternateContent xmlns:mc="{_COMPATIBILITY}">'
        f'<mc:Choice xmlns:a14="{DRAWING_2010}" xmlns:eq="{DRAWING_2010}" Requires="eq"/>'
        "<mc:Fallback/></mc:AlternateContent>"
    )
    both[0].append(deepcopy(shape._element))
    _fill(shape, panel, size, native=False)
    shape._element.addprevious(both)
    both[1].append(shape._element)
    return shape
