"""Sheets as LaTeX source, which needs only amsmath, amssymb and geometry, and TikZ for a key."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..._utils.words import tr
from ...problems import Picture, Sheet
from .._tex import escape_tex
from ..remarks import remark
from ._format import Format, particulars, some

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb}
\usepackage[margin=22mm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
\newcommand{\worth}[1]{\unskip\hfill\penalty50\hbox{}\nobreak\hfill\quad\mbox{\small[#1]}}
"""
#: Any character but those that pdfLaTeX knows with T1 fonts.
_UNKNOWN = re.compile("[^\n -~\xa0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„…€]")
#: TeX's command for an accent, which a letter here bears.
_ACCENTS = {
    unicodedata.normalize("NFD", letter)[1]: command
    for letter, command in zip("àáâãāăȧäåőǎạçąḇ", "`'^~=u.\"rHvdckb", strict=True)
}


def _spell(character: str) -> tuple[str, bool]:
    """TeX for a character that pdfLaTeX does not know, and whether it is faithful."""
    tex, *accents = list(unicodedata.normalize("NFD", character))
    if not (tex.isascii() and tex.isalpha()):
        return f"{{[U+{ord(character):04X}]}}", False
    # A letter takes the accents above it first, as TeX can put none on a letter with one below.
    for accent in sorted(accents, key=unicodedata.combining, reverse=True):
        tex = f"\\{_ACCENTS[accent]}{{{tex}}}" if accent in _ACCENTS else tex
    return tex, set(accents) <= set(_ACCENTS)


def remark_on_characters(sheets: Iterable[Sheet]) -> None:
    """Warn of titles, names and dates that pdfLaTeX will not print as they are written."""
    lines = (line for sheet in sheets for line in (sheet.title, *particulars(sheet)))
    if beyond := [
        t for t in lines if not all(_spell(c)[1] for c in _UNKNOWN.findall(escape_tex(t)))
    ]:
        remark(
            f"pdfLaTeX lacks characters of {some(beyond)}, and will leave out an accent or print "
            "a character's number. For those, use --format pdf."
        )


class Latex(Format):
    display = "\\[ %s \\]"

    def escape(self, plain: str) -> str:
        return re.sub(r"([-,'`!?])(?=\1|`)", r"\1{}", escape_tex(plain))  # No ligatures.

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        heading, *rest = (" & ".join(row) + r" \\" for row in rows)
        return "\n".join(
            [
                r"\begin{center}\renewcommand{\arraystretch}{1.3}",
                rf"\begin{{tabular}}{{c|{'c' * (len(rows[0]) - 1)}}}",
                rf"{heading} \hline",
                *rest,
                r"\end{tabular}\end{center}",
            ]
        )

    def picture(self, picture: Picture) -> str:
        def at(point: Sequence[float]) -> str:
            return f"({float(point[0]):.3f}, {float(point[1]):.3f})"

        low, high = picture.low, picture.high
        lines = [rf"\draw[black!15] ({low}, {low}) grid ({high}, {high});"]
        for tick in range(low, high + 1, 5):
            lines.append(rf"\node[below] at ({tick}, {low}) {{${tick}$}};")
            lines.append(rf"\node[left] at ({low}, {tick}) {{${tick}$}};")
        for line in picture.lines:
            style = "dashed" if line.dashed else "thick"
            lines.append(rf"\draw[{style}] {at(line.start)} -- {at(line.end)};")
        for mark in picture.marks:
            style = "circle, fill" if mark.label > 0 else "draw, fill=white"
            lines.append(
                rf"\node[{style}, inner sep=2pt, label=45:{mark.name}] at {at(mark.at)} {{}};"
            )
        opening = r"\begin{center}\begin{tikzpicture}[scale=0.5, font=\scriptsize]"
        closing = rf"\end{{tikzpicture}}\\ {{\small {self.escape(picture.caption)}}}\end{{center}}"
        return "\n".join([opening, *lines, closing])

    def step(self, letter: str, question: str, marks: str, answer: str) -> str:
        lead = self.escape(tr("Solution"))
        worked = f"\n\n\\emph{{{lead}.}} {answer}" if answer else ""
        return rf"\item[({letter})] {question}\worth{{{marks}}}{worked}"

    def problem(self, heading: str, source: str, setting: str, steps: Sequence[str]) -> str:
        title = rf"\subsection*{{{heading} \hfill {{\normalfont\small {source}}}}}"
        return "\n".join([title, setting, r"\begin{enumerate}", *steps, r"\end{enumerate}"])

    def document(self, title: str, stamp: str, body: str) -> str:
        preamble = _PREAMBLE + ("\\usepackage{tikz}\n" if r"\begin{tikzpicture}" in body else "")
        body = body.replace("\n\n\\[", "\n\\[").replace("\\]\n\n", "\\]\n")
        opening = f"\\begin{{document}}\n\\section*{{{title}}}\n{stamp}"
        for character in sorted(set(_UNKNOWN.findall(title + body))):
            spelt = _spell(character)[0]
            preamble += f"\\DeclareUnicodeCharacter{{{ord(character):04X}}}{{{spelt}}}\n"
        return f"{preamble}{opening}\n\n{body}\n\\end{{document}}\n"
