"""Slides written in Markdown, in a file or in a plan, read as the cells of a notebook.

The marks for a pause and for notes are pandoc's.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt

from ..._utils.errors import CourseError
from ..markdown.tree import line, plain
from ..notebook.lesson import Lesson, read
from ..remarks import remark

_DIV = re.compile(r"\s*:{3,}\s*(.*?)[\s:]*")
_DIVS = {"notes": "notes", "note": "notes", "answer": "answer"}
_FRONT_MATTER = re.compile(r"\s*--- *\n[\w-]+:(?s:.*?)\n(?:---|\.\.\.) *\n|(?:%.*\n)+")
_TITLE = re.compile(r"""^(?:title:|%) *["']?(.*?\w.*?)["']? *$""", re.MULTILINE)
#: The marks of other programs for slides, which would stay on the slide, and what to write.
_FOREIGN = {
    r"^(?:Notes?:|\?\?\?$|\\note\b|> *::: *notes|<\w+ class=.notes)": (
        'Put speaker notes between the lines "::: notes" and ":::", or make this word bold'
    ),
    r"^(?:\\pause|\.\.\.|…|--)$": 'Write ". . ." for a pause, or "---" for a new slide',
    r"""!\[[^]]*]\([^<)"']+ [^)"']+\)""": "Write ![…](<file name.png>), with no size",
    r"(?<=\))\{(?:width|height)=.*}|(?<=[) ])\{[.#][a-z].*}$": "Remove it, or use <img width>",
    r"^\[\^\w+]:": "A slide has no footnotes, so put this in its text",
}


@dataclass(frozen=True)
class Written:
    """Markdown that starts on the line ``start`` of a file, whose settings may give a title."""

    text: str
    path: Path
    start: int = 1
    title: str = ""

    @classmethod
    def of(cls, path: Path) -> "Written":
        """A whole file, less the settings at its head."""
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise CourseError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
        if not (head := _FRONT_MATTER.match(text)):
            return cls(text, path)
        remark(
            f"{path.name}, line 1: of the settings here, only the title is used. "
            "Give the author and date in a plan."
        )
        title = _TITLE.search(head[0])
        return cls(text[head.end() :], path, 1 + head[0].count("\n"), title[1] if title else "")

    def lesson(self) -> Lesson:
        """Each heading or rule starts a slide. Only a file's opening heading is a title."""
        pieces = [piece for piece in self._pieces() if piece[1] == "slide" or any(piece[2])]
        notebook = nbformat.v4.new_notebook()
        for _, kind, lines in pieces:
            metadata: dict[str, object] = {"slideshow": {"slide_type": kind}}
            if kind == "answer":
                metadata = {"slideshow": {"slide_type": "fragment"}, "tags": ["solution"]}
            notebook.cells.append(
                nbformat.v4.new_markdown_cell("\n".join(lines), metadata=metadata)
            )
        lesson = read(notebook, self.path)
        for cell in lesson.cells:
            cell.place = f"{self.path.name}, line {pieces[cell.number - 1][0]}"
        first = next((node for cell in lesson.cells for node in cell.prose), None)
        if self.path.suffix.lower() != ".md":
            lesson.title = line()
        elif lesson.title is not first or self.title not in plain(lesson.title):
            lesson.title = line(self.title or self.path.stem)
        return lesson

    def _pieces(self) -> list[tuple[int, str, list[str]]]:
        """The first line, the kind and the lines of each cell."""
        kinds = dict(_kinds_of_lines(self.text))
        pieces: list[tuple[int, str, list[str]]] = [(self.start, "slide", [])]
        for index, text in enumerate(self.text.split("\n")):
            at, kind, inside = self.start + index, kinds.get(index), pieces[-1][1] in _DIVS
            if kind != "verbatim" and not inside:
                self._warn(at, text, kind)
            if kind != "verbatim" and (div := _DIV.fullmatch(text)):
                name = div[1].strip("{.} ").lower()
                if name and name not in _DIVS:
                    raise CourseError(
                        f'{self.path}, line {at}: the only blocks are "::: notes" and '
                        f'"::: answer". Remove "{text.strip()}" and the line that closes it.'
                    )
                if bool(name) == inside:
                    raise self._unmatched(pieces[-1][0] if name and inside else at)
                pieces.append((at, _DIVS.get(name, "-"), []))
            elif inside or kind == "verbatim":
                pieces[-1][2].append(text)
            elif text.strip() == ". . .":
                pieces.append((at, "fragment", []))
            elif kind:
                pieces.append((at, "slide", [] if kind == "hr" else [text]))
            else:
                pieces[-1][2].append(text)
        if pieces[-1][1] in _DIVS:
            raise self._unmatched(pieces[-1][0])
        return pieces

    def _warn(self, at: int, text: str, kind: str | None) -> None:
        place = f"{self.path.name}, line {at}"
        if kind == "underlined" and re.search("^##", self.text, re.MULTILINE):
            remark(f"{place}: the dashes below make this a heading. Put a blank line before them.")
        for pattern, advice in _FOREIGN.items():
            if found := re.search(pattern, re.sub(r"`.*?`|\$.*?\$", "``", text).strip()):
                remark(f'{place}: "{found[0].strip()}" is shown as text. {advice}.')

    def _unmatched(self, at: int) -> CourseError:
        return CourseError(
            f'{self.path}, line {at}: a block opens with the line "::: notes" or "::: answer", '
            'and closes with the line ":::". Write both.'
        )


def _kinds_of_lines(text: str) -> Iterator[tuple[int, str]]:
    # A lone sign in a formula underlines no heading.
    for token in MarkdownIt().parse(re.sub(r"(?m)^[=-] *$", "x", text)):
        first, stop = token.map or (0, 0)
        if token.type == "fence" or (token.type == "html_block" and token.content[:4] == "<!--"):
            yield from ((index, "verbatim") for index in range(first, stop))
        elif token.type in ("heading_open", "hr") and token.level == 0:
            yield first, "underlined" if token.markup == "-" else token.type
