"""Sheets as LaTeX source, which needs only amsmath, amssymb and geometry, and TikZ for a key."""

from collections.abc import Sequence

from ..._utils.words import tr
from ...problems import Picture
from .._tex import escape_tex
from ._format import Format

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


class Latex(Format):
    display = "\\[ %s \\]"

    def escape(self, plain: str) -> str:
        return escape_tex(plain).replace("--", "-{}-")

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
        return f"{preamble}{opening}\n\n{body}\n\\end{{document}}\n"
