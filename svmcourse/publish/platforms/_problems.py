"""The variants of a kind of problem, as questions."""

import html
import io
import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from matplotlib.figure import Figure

from ..._utils.words import tr
from ...exercises.answers import answer_of
from ...problems import Block, Kind, Picture, Problem, Table
from .._problem_words import notation
from ..markdown import blocks
from ._fields import on_paper, parts_of
from ._question import Essay, Pool, Question, Step, note, text

_CELL = 'style="border: 1px solid #999; padding: 0.2em 0.6em; text-align: center"'


def problem_pool(kind: Kind, variants: Sequence[Problem], working: int) -> Pool:
    """With `working`, an essay of so many marks goes with the problem."""
    width = len(str(len(variants)))
    questions = [
        _question(f"{kind.name} {number:0{width}}", kind.title, problem, bool(working))
        for number, problem in enumerate(variants, 1)
    ]
    prompt = tr(
        "Give your working for the problem “{title}”, with each proof and explanation that it "
        "asks for.",
        title=kind.title,
    )
    essay = Essay(kind.name, f"<p>{text(prompt)}</p>", working) if working else None
    return Pool(tr("Problems"), kind.name, questions, are_variants=True, essay=essay)


def _question(name: str, title: str, problem: Problem, has_essay: bool) -> Question:
    arguments = (
        tr("Your working and proofs go in a question of their own.") if has_essay else on_paper()
    )
    setting = f"<h4>{text(title)}</h4>{_html([notation(), *problem.setting])}{note(arguments)}"
    steps, solution = [], ""
    for letter, step in zip(ascii_lowercase, problem.steps, strict=False):
        lead = f"<p><strong>({letter})</strong> "
        parts = parts_of(answer_of(step.result)) if step.result else []
        steps.append(Step(f"{lead}{_line(step.question)}</p>", step.marks, parts))
        worked = _html(step.answer)
        solution += lead + (worked[3:] if worked.startswith("<p>") else f"</p>{worked}")
    return Question(name, setting, steps, solution)


def _line(words: str) -> str:
    span = r'<span class="math">\\(\1\\)</span>'
    return re.sub(r"\$([^$]*)\$", span, html.escape(words, quote=False))


def _html(content: Iterable[Block]) -> str:
    written = []
    for block in content:
        if isinstance(block, Table):
            head, *rows = ([_line(cell) for cell in row] for row in block.rows)
            cells = ["".join(f'<th scope="col" {_CELL}>{cell}</th>' for cell in head)]
            cells += ["".join(f"<td {_CELL}>{cell}</td>" for cell in row) for row in rows]
            body = "".join(f"<tr>{row}</tr>" for row in cells)
            written.append(
                f'<table style="border-collapse: collapse; margin: 1em 0">{body}</table>'
            )
        elif isinstance(block, Picture):
            alt = html.escape(block.description)
            written.append(f'<p><img src="{_drawn(block)}" alt="{alt}"><br>{block.caption}</p>')
        elif block.startswith("$$"):
            tex = html.escape(block.strip("$"), quote=False)
            written.append(f'<p><span class="math display">\\[{tex}\\]</span></p>')
        else:
            written.append(f"<p>{_line(block)}</p>")
    return "".join(written)


def _drawn(picture: Picture) -> str:
    figure, ticks = Figure(figsize=(3.4, 3.4), dpi=100), range(picture.low, picture.high + 1)
    ax = figure.add_axes((0.1, 0.1, 0.85, 0.85), xticks=ticks, yticks=ticks, axisbelow=True)
    ax.set(xlim=(picture.low, picture.high), ylim=(picture.low, picture.high))
    ax.grid(color="#ddd")
    for start, end, is_dashed in picture.lines:
        ax.plot(*zip(start, end, strict=True), "k--" if is_dashed else "k-", linewidth=1)
    for (u, v), label, name in picture.marks:
        ax.plot(u, v, "o" if label > 0 else "s", color="#0072b2" if label > 0 else "#b34700")
        ax.annotate(name, (u, v), xytext=(4, 4), textcoords="offset points")
    figure.savefig(png := io.BytesIO(), format="png")
    return blocks.Picture(png.getvalue(), "image/png").uri
