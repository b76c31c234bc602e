"""Sheets as one HTML file that needs no network."""

import html
from collections.abc import Sequence
from importlib.resources import files

from ...problems import Picture
from .._assets import mathjax_script, mathjax_settings
from ._format import Format

_UNIT = 20


class Html(Format):
    inline = '<span class="maths">\\(%s\\)</span>'
    display = '<div class="maths">\\[%s\\]</div>'

    def escape(self, plain: str) -> str:
        return html.escape(plain, quote=False)

    def maths(self, tex: str) -> str:
        return self.escape(tex)

    def text(self, text: str) -> str:
        """Keep punctuation on the same line as the formula before it."""
        written = super().text(text)
        for sign in ".,:;?":
            written = written.replace(f"</span>{sign}", f"{sign}</span>")
        return written

    def paragraph(self, text: str) -> str:
        return f"<p>{text}</p>"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        heading = "".join(f'<th scope="col">{cell}</th>' for cell in rows[0])
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows[1:])
        return f'<div class="table"><table><tr>{heading}</tr>{body}</table></div>'

    def picture(self, picture: Picture) -> str:
        low, high = picture.low, picture.high

        def at(point: Sequence[float], right: int = 0, down: int = 0) -> tuple[int, int]:
            return round((point[0] - low) * _UNIT) + right, round((high - point[1]) * _UNIT) + down

        def segment(start: Sequence[float], end: Sequence[float], style: str) -> str:
            return '<path class="{}" d="M{} {}L{} {}"/>'.format(style, *at(start), *at(end))

        def label(text: object, place: tuple[int, int]) -> str:
            return f'<text x="{place[0]}" y="{place[1]}">{text}</text>'

        shapes = []
        for k in range(low, high + 1):
            shapes += [segment((k, low), (k, high), "grid"), segment((low, k), (high, k), "grid")]
        for k in range(low, high + 1, 5):
            shapes += [label(k, at((k, low), 0, 15)), label(k, at((low, k), -12, 4))]
        shapes += [segment(a, b, "dashed" if dashed else "solid") for a, b, dashed in picture.lines]
        for mark in picture.marks:
            x, y = at(mark.at)
            disc = f'<circle cx="{x}" cy="{y}" r="4.5"/>'
            square = f'<rect x="{x - 4}" y="{y - 4}" width="8" height="8"/>'
            shapes += [disc if mark.label > 0 else square, label(mark.name, (x + 9, y - 5))]
        side = (high - low) * _UNIT + 36
        return (
            f'<figure><svg role="img" aria-label="{html.escape(picture.description)}" '
            f'viewBox="-24 -14 {side} {side}" width="{side}">{"".join(shapes)}</svg>'
            f"<figcaption>{self.escape(picture.caption)}</figcaption></figure>"
        )

    def step(self, letter: str, question: str, answer: str) -> str:
        worked = f'<div class="answer">{answer}</div>' if answer else ""
        return f"<li><p>{question}</p>{worked}</li>"

    def problem(self, heading: str, source: str, setting: str, steps: Sequence[str]) -> str:
        return (
            f"<section><header><h2>{heading} <small>{source}</small></h2>{setting}</header>\n"
            f"<ol>{''.join(steps)}</ol></section>"
        )

    def document(self, title: str, stamp: str, body: str, key: bool) -> str:
        style = (files(__package__) / "sheet.css").read_text(encoding="utf-8")
        # Only <main> is typeset, so that a title stays text whatever it holds.
        config = mathjax_settings(elements=["main"])
        script = mathjax_script().read_text(encoding="utf-8").replace("</script", r"<\/script")
        return (
            '<!doctype html>\n<html lang="en-GB">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<title>{title}</title>\n<link rel="icon" href="data:,">\n<style>\n{style}</style>\n'
            f'</head>\n<body class="{"key" if key else "sheet"}">\n<h1>{title}</h1>\n'
            f'<p class="stamp">{stamp}</p>\n<main>\n{body}\n</main>\n'
            f"<script>{config}</script>\n<script>{script}</script>\n"
            "</body>\n</html>\n"
        )
