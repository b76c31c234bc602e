"""The presentation that slides are added to: ours, or the lecturer's own without its slides."""

import io
import re
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.shapes import PP_PLACEHOLDER as ROLE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt

from ...._utils.errors import CourseError
from ._layout import Box
from ._shapes import INK, lengths

TITLES = (ROLE.TITLE, ROLE.CENTER_TITLE)
BODIES = (ROLE.OBJECT, ROLE.BODY, ROLE.SUBTITLE)
FOOTERS = (ROLE.FOOTER, ROLE.SLIDE_NUMBER, ROLE.DATE)

_THEME = {
    "dk1": INK,
    "dk2": "0F2A47",
    "lt2": "F3F5F8",
    "accent1": "0B5C9E",
    "accent2": "D55E00",
    "accent3": "009E73",
    "accent4": "E69F00",
    "accent5": "56B4E9",
    "accent6": "CC79A7",
}
_PLACES = {
    ROLE.TITLE: Box(35, 18, 890, 66),
    ROLE.BODY: Box(42, 90, 876, 410),
    ROLE.FOOTER: Box(35, 508, 600, 24),
    ROLE.DATE: Box(640, 508, 120, 24),
    ROLE.SLIDE_NUMBER: Box(865, 508, 60, 24),
}


class Template(NamedTuple):
    """An empty presentation and its layouts for the title, a chapter's cover and content."""

    presentation: Any
    title: Any
    cover: Any
    content: Any


def placeholders(owner: Any, roles: tuple[Any, ...]) -> list[Any]:
    """The placeholders of a slide or layout that have one of these roles, the largest first."""
    found = [shape for shape in owner.placeholders if shape.placeholder_format.type in roles]
    return sorted(found, key=lambda shape: -(shape.width or 0) * (shape.height or 0))


def _restyle(shape: Any, size: int, colour: str, *, bold: bool = False) -> None:
    body = shape.text_frame._txBody
    style = parse_xml(
        f'<a:lstStyle {nsdecls("a")}><a:lvl1pPr marL="0" indent="0" algn="l"><a:buNone/>'
        f'<a:defRPr sz="{100 * size}" b="{int(bold)}"><a:solidFill><a:schemeClr val="{colour}"/>'
        "</a:solidFill></a:defRPr></a:lvl1pPr></a:lstStyle>"
    )
    body.replace(body.find(qn("a:lstStyle")), style)


def _style_cover(layout: Any) -> None:
    layout.background.fill.solid()
    layout.background.fill.fore_color.rgb = RGBColor.from_string(_THEME["dk2"])
    (title,), (lines,) = placeholders(layout, TITLES), placeholders(layout, BODIES)
    for shape, box, anchor in (
        (title, (68, 110, 824, 180), "b"),
        (lines, (68, 320, 824, 150), "t"),
    ):
        shape.left, shape.top, shape.width, shape.height = lengths(Box(*box))
        shape.text_frame._txBody.bodyPr.set("anchor", anchor)
    _restyle(title, 44, "bg1", bold=True)
    _restyle(lines, 22, "bg2")
    rule = layout.shapes._spTree.add_autoshape(99, "Rule", "rect", *lengths(Box(75, 301, 84, 5)))
    rule.remove(rule.find(qn("p:style")))
    rule.spPr.append(
        parse_xml(f'<a:solidFill {nsdecls("a")}><a:schemeClr val="accent4"/></a:solidFill>')
    )


def _default() -> Any:
    """python-pptx's blank presentation, made 16:9 and given the course's look."""
    presentation = Presentation()
    presentation.slide_width, presentation.slide_height = Pt(960), Pt(540)
    presentation.element.sldSz.attrib.pop("type", None)
    master = presentation.slide_master
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = theme.blob.decode()
    for name, colour in _THEME.items():
        chosen = f'<a:{name}><a:srgbClr val="{colour}"/></a:{name}>'
        xml = re.sub(f"<a:{name}>.*?</a:{name}>", chosen, xml, flags=re.DOTALL)
    theme._blob = xml.replace('latin typeface="Calibri"', 'latin typeface="Arial"').encode()
    for shape in master.placeholders:
        shape.left, shape.top, shape.width, shape.height = lengths(
            _PLACES[shape.placeholder_format.type]
        )
    titles = master.element.find(f".//{qn('p:titleStyle')}/{qn('a:lvl1pPr')}")
    titles.set("algn", "l")
    titles.find(qn("a:defRPr")).attrib.update({"sz": "3000", "b": "1"})
    titles.find(f".//{qn('a:schemeClr')}").set("val", "accent1")
    for font in master.element.iterfind(f".//{qn('p:bodyStyle')}//{qn('a:defRPr')}"):
        font.set("sz", "2200")
    _restyle(placeholders(master, (ROLE.FOOTER,))[0], 12, "tx2")
    for layout in list(presentation.slide_layouts):
        kind = layout.element.get("type")
        if kind in ("title", "secHead"):
            _style_cover(layout)
        elif kind not in ("obj", "titleOnly", "blank"):
            presentation.slide_layouts.remove(layout)
    return presentation


def _open(path: Path) -> Any:
    """Open a .pptx or .potx, which differ in one content type, and drop its slides."""
    if not path.is_file():
        raise CourseError(f"There is no template {path}. Give the path of a .pptx or .potx file.")
    copy = io.BytesIO()
    try:
        with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
            for name in source.namelist():
                data = source.read(name)
                if name == "[Content_Types].xml":
                    data = data.replace(b".template.main+xml", b".presentation.main+xml")
                target.writestr(name, data)
        presentation = Presentation(copy)
    except (zipfile.BadZipFile, KeyError, ValueError, etree.XMLSyntaxError) as error:
        raise CourseError(
            f"{path} is not a PowerPoint template. Save it as .pptx or .potx, without a password."
        ) from error
    root = presentation.element
    for slide in root.xpath("p:sldIdLst/p:sldId"):
        presentation.part.rels.pop(slide.rId)
        slide.getparent().remove(slide)
    # Sections and custom shows name the slides that are gone.
    for stale in root.xpath("p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"):
        stale.getparent().remove(stale)
    return presentation


def open_template(path: Path | None) -> Template:
    """Layouts are told by their placeholders, since their names depend on the language."""
    presentation = _open(path) if path else _default()
    layouts = [layout for master in presentation.slide_masters for layout in master.slide_layouts]
    titled = [layout for layout in layouts if placeholders(layout, TITLES)]
    if not titled:
        raise CourseError(
            f"{path} has no layout with a title. In PowerPoint, add a Title and Content layout "
            "under View > Slide Master."
        )

    def room(layout: Any) -> tuple[bool, int]:
        bodies = placeholders(layout, (ROLE.OBJECT, ROLE.BODY))
        area = (bodies[0].width or 0) * (bodies[0].height or 0) if bodies else 0
        return layout.element.get("type") == "obj" and bool(bodies), area

    by_type = {layout.element.get("type"): layout for layout in reversed(titled)}
    centred = [layout for layout in titled if placeholders(layout, (ROLE.CENTER_TITLE,))]
    title = by_type.get("title") or (centred or titled)[0]
    return Template(presentation, title, by_type.get("secHead") or title, max(titled, key=room))
