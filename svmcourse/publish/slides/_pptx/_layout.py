"""Place a slide's text and pictures. PowerPoint is not there to measure text, so we estimate."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ._equations import as_runs, display_lines
from ._pictures import Image
from ._text import Formula, Panel, Paragraph

#: Lengths are in points. These are shares of the font size.
CODE_SCALE = 0.78
TABLE_SCALE = 0.82
PADDING = 0.5
PARAGRAPH_GAP = 0.45
INDENT = 1.3
_LINE = 1.22
_LETTER = 0.5
_CODE_LETTER = 0.61
_GAP = 10.0
_IMAGE_IN_CELL = 12  # its greatest height


class Box(NamedTuple):
    """A rectangle on a slide."""

    left: float
    top: float
    width: float
    height: float


class Layout(NamedTuple):
    """A font size and a box for each item. Of several layouts, the highest score is best."""

    score: float
    size: float
    boxes: list[Box]


def _width(paragraph: Paragraph, size: float) -> float:
    return size * sum(
        len(run.text) * (_CODE_LETTER if run.code else _LETTER) * (0.7 if run.shift else 1)
        for run in as_runs(paragraph)
    )


def text_height(paragraph: Paragraph, size: float, width: float) -> float:
    """The height of a paragraph that wraps at ``width``."""
    room = max(width - paragraph.level * INDENT * size, size)
    lines: float = max(1, math.ceil(_width(paragraph, size) / room))
    lines += sum(run.text.count("\v") for run in as_runs(paragraph))
    for item in paragraph.items:
        if isinstance(item, Formula):
            lines = max(lines, display_lines(item) if item.display else 1.15)
    return lines * _LINE * size


def column_widths(table: Panel, size: float, width: float) -> list[float]:
    """The widths of a table's columns: what each needs, or its share of ``width``."""
    columns = zip(*table.rows, strict=True)
    wanted = [1.1 * max(_width(cell, size * TABLE_SCALE) for cell in c) + 24 for c in columns]
    for column in {at for row in table.rows for at, cell in enumerate(row) if cell.images}:
        wanted[column] = width
    # Narrow columns keep their width, and the wide ones wrap.
    limit = width
    while sum(min(one, limit) for one in wanted) > width:
        limit *= 0.97
    return [min(one, limit) for one in wanted]


def _images_height(cell: Paragraph, size: float, width: float) -> float:
    fitting = max(((width - 15) / len(cell.images) / i.aspect for i in cell.images), default=0)
    return min(fitting, _IMAGE_IN_CELL * size)


def row_heights(table: Panel, size: float, width: float) -> list[float]:
    """The heights of a table's rows."""
    widths = column_widths(table, size, width)

    def height(cell: Paragraph, width: float) -> float:
        has_text = bool(cell.items) or not cell.images
        text = text_height(cell, size * TABLE_SCALE, width - 15) * has_text
        return 8 + text + _images_height(cell, size, width)

    return [max(map(height, row, widths)) for row in table.rows]


def images_in(table: Panel, box: Box, size: float) -> Iterator[tuple[Image, Box]]:
    """The pictures of a table, each with its place at the foot of its cell."""
    widths, heights = column_widths(table, size, box.width), row_heights(table, size, box.width)
    for row, bottom in zip(table.rows, accumulate(heights), strict=True):
        lefts = accumulate(widths, initial=box.left + (box.width - sum(widths)) / 2)
        for cell, left, width in zip(row, lefts, widths, strict=False):
            tall = _images_height(cell, size, width)
            for index, image in enumerate(cell.images):
                share = (width - 15) / len(cell.images)
                place = Box(left + 7.5 + index * share, box.top + bottom - 4 - tall, share, tall)
                yield image, within(image, place)


def _height(panel: Panel, size: float, width: float) -> float:
    if panel.kind == "table":
        return sum(row_heights(panel, size, width))
    padding = 0 if panel.kind == "text" else 2 * PADDING * size
    if panel.kind in ("code", "printed"):
        size, gap = size * CODE_SCALE, 0.0
    else:
        gap = PARAGRAPH_GAP * size
    return (
        padding - gap + sum(text_height(p, size, width - padding) + gap for p in panel.paragraphs)
    )


def within(image: Image, box: Box) -> Box:
    """The largest place for an image in the middle of a box."""
    width = min(box.width, box.height * image.aspect)
    height = width / image.aspect
    left, top = box.left + (box.width - width) / 2, box.top + (box.height - height) / 2
    return Box(left, top, width, height)


def _stack(items: list[Panel | Image], size: float, area: Box) -> tuple[list[Box], float]:
    """Boxes from top to bottom, and by how much they run over."""
    heights = [_height(item, size, area.width) if isinstance(item, Panel) else 0 for item in items]
    room = area.height - sum(heights) - _GAP * (len(items) - 1)
    images = sum(isinstance(item, Image) for item in items)
    for index, item in enumerate(items):
        if isinstance(item, Image):
            heights[index] = max(20, min(room / images, area.width / item.aspect))
    spare = area.height - sum(heights) - _GAP * (len(items) - 1)
    top, boxes = area.top + max(spare, 0) / 3, []
    for item, height in zip(items, heights, strict=True):
        box = Box(area.left, top, area.width, height)
        boxes.append(within(item, box) if isinstance(item, Image) else box)
        top += height + _GAP
    return boxes, max(-spare, 0)


def _judge(items: list[Panel | Image], size: float, share: float, area: Box) -> Layout:
    """Lay out with the picture in the flow or, given a ``share`` of the width, on the right."""
    text = area._replace(width=area.width * (1 - share) - 2 * _GAP) if share else area
    flowing = [item for item in items if not share or isinstance(item, Panel)]
    boxes, over = _stack(flowing, size, text)
    worth = []
    for index, item in enumerate(items):
        if isinstance(item, Image):
            if share:
                side = area._replace(left=area.left + area.width * (1 - share))
                boxes.insert(index, within(item, side._replace(width=area.width * share)))
            scale = boxes[index].width / within(item, area).width
            worth.append(0.3 * scale + min(scale - 0.62, 0))
        elif item.kind in ("code", "printed"):
            longest = max((_width(p, size * CODE_SCALE) for p in item.paragraphs), default=0)
            over += 0.3 * (longest > text.width - 2 * PADDING * size)
        elif any(p.centred and _width(p, size) > text.width for p in item.paragraphs):
            over += 0.1
    return Layout(min(worth, default=0) + 8 * size / area.height - over, size, boxes)


def arrange(items: list[Panel | Image], area: Box, largest: float) -> Layout:
    """The best layout in ``area`` with a font of at most ``largest``."""
    one_picture = sum(isinstance(item, Image) for item in items) == 1 and len(items) > 1
    shares = (0, 0.62, 0.54, 0.46) if one_picture else (0,)
    sizes = range(round(largest), 5, -1)
    return max(_judge(items, size, share, area) for size in sizes for share in shares)
