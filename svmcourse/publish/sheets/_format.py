"""The layout of a sheet or its key, which Markdown and LaTeX each spell in their own way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from ..._utils.words import tr
from ...problems import Block, Picture, Sheet, Table
from .._problem_words import notation, worth


def preamble() -> str:
    """The paragraph that comes before the problems."""
    return " ".join([notation(), tr("Give exact fractions where you can.")])


def title_and_stamp(sheet: Sheet, *, key: bool) -> tuple[str, str]:
    """The two lines that open a sheet or its key, as plain text."""
    title = tr("{title}: worked key", title=sheet.title) if key else sheet.title
    options = " ".join(f"--{name} {' '.join(map(str, v))}" for name, v in sheet.choice.items())
    stamp = sheet.stamp(key=key)
    if key and options and not sheet.student:
        stamp = tr("{stamp}, with {options}", stamp=stamp, options=options)
    return title, stamp


def some(names: Iterable[str]) -> str:
    """The first few names, and a count of the others."""
    quoted = [f'"{name}"' for name in dict.fromkeys(names)]
    return ", ".join(quoted[:5]) + (f" and {len(quoted) - 5} more" if quoted[5:] else "")


def particulars(sheet: Sheet) -> list[str]:
    """Whose sheet it is, when it is due and what it is worth, as lines of plain text."""
    name, identifier = sheet.student or ("", "")
    lines = [
        name and tr("Name: {name}", name=name),
        identifier and tr("Identifier: {identifier}", identifier=identifier),
        sheet.due and tr("Due: {date}", date=sheet.due),
        tr("Total: {marks}", marks=worth(sheet.marks)),
    ]
    return list(filter(None, lines))


class Format(ABC):
    """Methods other than `render`, `text` and `blocks` take what is already in the format."""

    display: str

    @abstractmethod
    def escape(self, plain: str) -> str: ...

    @abstractmethod
    def table(self, rows: Sequence[Sequence[str]]) -> str: ...

    @abstractmethod
    def picture(self, picture: Picture) -> str: ...

    @abstractmethod
    def step(self, letter: str, question: str, marks: str, answer: str) -> str: ...

    @abstractmethod
    def problem(self, heading: str, source: str, setting: str, steps: Sequence[str]) -> str: ...

    @abstractmethod
    def document(self, title: str, stamp: str, body: str) -> str: ...

    def text(self, text: str) -> str:
        pieces = enumerate(text.split("$"))
        return "".join(f"${p}$" if i % 2 else self.prose(p) for i, p in pieces)

    def prose(self, text: str) -> str:
        return self.escape(text)

    def blocks(self, blocks: Iterable[Block]) -> str:
        written = []
        for block in blocks:
            if isinstance(block, Table):
                written.append(self.table([list(map(self.text, row)) for row in block.rows]))
            elif isinstance(block, Picture):
                written.append(self.picture(block))
            elif block.startswith("$$"):
                written.append(self.display % block.strip("$"))
            else:
                written.append(self.text(block))
        return "\n\n".join(filter(None, written))

    def render(self, sheet: Sheet, *, key: bool) -> str:
        """The whole sheet; with `key`, each question is followed by its answer."""
        body = [*map(self.prose, particulars(sheet)), self.blocks([preamble()])]
        for number, (kind, problem) in enumerate(sheet.problems, 1):
            steps = [
                self.step(
                    letter,
                    self.text(step.question),
                    self.prose(worth(step.marks)),
                    self.blocks(step.answer if key else ()),
                )
                for letter, step in zip(ascii_lowercase, problem.steps, strict=False)
            ]
            heading = self.prose(tr("Problem {number}. {title}", number=number, title=kind.title))
            source = self.prose(tr("chapter {number}", number=kind.chapter))
            body.append(self.problem(heading, source, self.blocks(problem.setting), steps))
        title, stamp = title_and_stamp(sheet, key=key)
        return self.document(self.escape(title), self.prose(stamp), "\n\n".join(body))
