"""A practice exam: a sheet that fits a sitting, for a page of the site and for paper."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase

from ..._utils.words import tr
from ...problems import Sheet, kinds_of, make_sheet, select
from .._problem_words import worth
from ._format import preamble
from ._html import sheet_html
from ._markdown import Markdown

#: The exam stays the same when a later version of the generator is added.
_VERSION = 1
#: A hundred marks in three hours.
_MINUTES_PER_MARK = 1.8


def minutes(exam: Sheet) -> int:
    """The time allowed, to a quarter of an hour."""
    return 15 * round(exam.marks * _MINUTES_PER_MARK / 15)


def practice_exam(seed: int, wanted: Sequence[str], chapters: Collection[int]) -> Sheet | None:
    """The kinds wanted, with others in the place of those whose chapter is not taught."""
    known = kinds_of(_VERSION)
    first = select(known, wanted, (), ())
    ranked = sorted((k for k in known if k.chapter in chapters), key=lambda k: k not in first)
    if not (taken := ranked[: len(first)]):
        return None
    exam = make_sheet(seed, version=_VERSION, kinds=[k.name for k in known if k in taken])
    return replace(exam, title=tr("Practice exam, {minutes} minutes", minutes=minutes(exam)))


def printable(exam: Sheet, *, key: bool) -> bytes:
    """The paper or its key, as a page that stands alone."""
    return sheet_html(exam, key=key).encode()


def instructions() -> str:
    """The Markdown that comes before the problems."""
    return Markdown().text(preamble())


def folded(exam: Sheet, fold: str) -> Iterator[tuple[str, str, str]]:
    """The kind, heading and Markdown of each problem. Its answers follow the tag `fold`."""
    write = Markdown()
    for number, (kind, problem) in enumerate(exam.problems, 1):
        total = worth(sum(step.marks for step in problem.steps))
        source = tr("chapter {number}", number=kind.chapter)
        asked, answered = [f"*{total}, {source}*", write.blocks(problem.setting)], []
        for letter, step in zip(ascii_lowercase, problem.steps, strict=False):
            marks = worth(step.marks).replace(" ", "\N{NO-BREAK SPACE}")
            asked.append(write.step(letter, write.text(step.question), marks, ""))
            answer = write.blocks(step.answer)
            between = "\n\n" if answer.startswith(("$$", "|")) else " "
            answered.append(f"**({letter})**{between}{answer}")
        heading = tr("Problem {number}. {title}", number=number, title=kind.title)
        yield kind.name, heading, "\n\n".join([*asked, fold, *answered, "</details>"])
