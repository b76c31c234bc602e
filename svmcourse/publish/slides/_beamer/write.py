"""Assemble a deck's folder."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from ...._utils.words import ENGLISH, language, tr
from ...markdown.tree import line, plain
from ...remarks import remark
from .._answers import question_figures
from .._deck import Deck
from ._characters import declarations, missing
from ._frames import frame, notes, titled
from ._text import THEOREMS, TIE, VERBATIM, Text, box_names, environment

_PACKAGE = Path(__file__).with_name("svmcourse.sty")
_HEAD = r"""% Run pdflatex twice. svmcourse.sty explains the commands that are not Beamer's own.
% For students, add the class option handout: it prints finished slides, and no answers.
\documentclass[aspectratio=169]{beamer}
% \setbeameroption{show notes on second screen}
\usetheme{Boadilla}"""
_WIDTH = 100


def _front(deck: Deck, text: Text) -> tuple[str, str]:
    """The drafts of what the title page says, and of its frame."""
    about = [titled("title", deck.front.title, text)]
    about += [f"\\subtitle{{{text.words(deck.series)}}}"] * bool(deck.series)
    about += [
        titled("author", line(deck.author), text, 30),
        titled("date", line(deck.date), text, 24),
    ]
    if deck.logo:
        file = text.pictures(deck.logo)[-1]
        about.append(
            f"\\logo{{\\includegraphics[width=14mm,height=6mm,keepaspectratio]{{{file}}}}}"
        )
    page = ["\\titlepage"]
    if deck.credit:
        page.append(f"{{\\centering\\scriptsize {text.words(*deck.credit.children)}\\par}}")
    lines = [environment("fit", "\n".join(page)), *notes(deck.front, text)]
    return "\n".join(about), environment("frame", "\n".join(lines))


def _language() -> Iterator[str]:
    if language() != ENGLISH:
        yield f"\\usepackage[{tr('british')}]{{babel}}"
        for english in (*THEOREMS, "Proof"):
            yield f"\\deftranslation{{{english}}}{{{box_names()[english]}}}"


def _laid_out(tex: str) -> str:
    """Source that is indented by its environments and wrapped, but for the lines of listings."""
    lines, depth = [], 0
    tex = re.sub(r"\n\s*\n(?=\\\[|\\end\{)|(?<=\\pause)\n\s*\n", "\n", tex)
    for row in re.sub(r"\n\s*\n", "\n\n", tex).split("\n"):
        if row.startswith(VERBATIM):
            depth -= row.endswith("\\end{lstlisting}")
            lines.append(row[1:])
            continue
        row = re.sub(r"(?<!\\) +$", "", row.lstrip(" "))
        indent = "  " * (depth - row.startswith(("\\end{", "\\]")))
        depth += row.count("\\begin{") - row.count("\\end{") + (row == "\\[") - (row == "\\]")
        wrapper = textwrap.TextWrapper(
            _WIDTH, indent, f"{indent}  ", break_long_words=False, break_on_hyphens=False
        )
        lines += wrapper.wrap(row) or [""]
    return "\n".join(lines).replace(TIE, " ")


def write_beamer(deck: Deck, folder: Path) -> None:
    """Write ``NAME.tex`` and what it includes into the new folder ``NAME-beamer``."""
    # pdflatex reads its file's name as TeX.
    name = re.sub(r'[%#$&~^\\{}"]', "-", folder.name.removesuffix("-beamer")) + ".tex"
    text = Text()
    parts = [plain(slide.title).strip() for slide in deck.slides if slide.role == "part"]
    about, *drafts = _front(deck, text)
    losses, coded = [text.lost], [text.coded]
    text.withheld = question_figures(deck)
    for slide in deck.slides:
        text.lost, text.coded = [], set()
        drafts.append(frame(slide, text, parts))
        losses.append(text.lost)
        coded.append(text.coded)
    about, *frames = map(_laid_out, text.finished([about, *drafts]))

    for message in deck.remarks:
        remark(message)
    unknown: dict[str, str] = {}
    for number, (tex, lost, code) in enumerate(zip(frames, losses, coded, strict=True), 1):
        for thing in lost:
            remark(f"{name}, slide {number}: Beamer cannot show {thing}.")
        if signs := missing("".join([tex, *code, about * (number == 1)])):
            unknown |= dict.fromkeys(signs, "\\missingcharacter")
            remark(
                f"{name}, slide {number}: pdfLaTeX shows a box for "
                f"{', '.join(f'{sign} (U+{ord(sign):04X})' for sign in signs)}. Write something "
                "else, or give each a definition at the top of the file."
            )

    head = [_HEAD, *_language(), "\\usepackage{svmcourse}"]
    head += [declarations(unknown).rstrip()] * bool(unknown)
    head += [f"\\codecharacters{{{','.join(sorted(set().union(*coded)))}}}"] * any(coded)
    document = environment("document", "\n" + "\n\n".join(frames) + "\n")
    files = {
        name: "\n".join([*head, "", about, "", document, ""]).encode(),
        _PACKAGE.name: _PACKAGE.read_bytes() + declarations().encode(),
    }
    for file, content in (files | text.files).items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content)
