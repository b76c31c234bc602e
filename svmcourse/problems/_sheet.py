"""Choose the problems of a sheet, and draw them."""

import hashlib
import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, localcontext
from functools import cached_property
from itertools import cycle, islice, zip_longest
from typing import NamedTuple

from .._utils.errors import CourseError, nearest
from .._utils.words import tr
from . import _v1
from ._content import Kind, Problem
from ._stream import Stream
from ._verify import verify

#: A released version keeps its numbers and answers. To change them or add a kind, add a version.
GENERATORS: dict[int, Sequence[Kind]] = {1: _v1.KINDS}

#: Every kind has more than this many different problems.
MOST_OF_A_KIND = 10

#: Seeds from here on are too many to try one by one.
_LONG_SEED = 10**23


class Student(NamedTuple):
    """Whom a sheet is for. The identifier may be empty."""

    name: str
    identifier: str = ""


@dataclass(frozen=True)
class Sheet:
    title: str
    seed: int
    version: int
    #: Those of `make_sheet`'s kinds, chapters, parts and count that were given.
    choice: Mapping[str, Sequence[object]]
    problems: Sequence[tuple[Kind, Problem]]
    due: str = ""
    #: With a student, the seed is the whole class's, and not even the key shows it.
    student: Student | None = None

    @property
    def marks(self) -> int:
        return sum(step.marks for _, problem in self.problems for step in problem.steps)

    @cached_property
    def code(self) -> str:
        """A checksum of what the student reads, which so tells nothing more about the seed."""
        asked = [(p.setting, [step.question for step in p.steps]) for _, p in self.problems]
        return hashlib.sha256(json.dumps([self.title, asked]).encode()).hexdigest()[:8].upper()

    @property
    def is_guessable(self) -> bool:
        """Whether a student could find the seed by trial."""
        return abs(self.seed) < _LONG_SEED

    def stamp(self, *, key: bool) -> str:
        """What tells this sheet from others. The key also says how to make it again."""
        if not key or self.student:
            return tr("Sheet {code}", code=self.code)
        origin = {"code": self.code, "seed": self.seed, "version": self.version}
        return tr("Sheet {code}. Seed {seed}, generator version {version}", **origin)


def kinds_of(version: int | None = None) -> Sequence[Kind]:
    """The kinds of a version of the generator, by default the latest."""
    version = max(GENERATORS) if version is None else version
    if version not in GENERATORS:
        known = ", ".join(map(str, GENERATORS))
        raise CourseError(
            f"There is no generator version {version} in this release, which has {known}. A "
            "sheet from a later release needs a later svmcourse."
        )
    return GENERATORS[version]


def variants(kind: Kind, seed: int, patience: int | None = None) -> Iterator[Problem]:
    """Different problems of one kind, from a stream that no other kind touches.

    They end once `patience` in a row have been repeats.
    """
    rng, seen, repeats = Stream("problem", seed, kind.name), [], 0
    while repeats != patience:
        with localcontext(Context(prec=30, rounding=ROUND_HALF_UP)):
            problem = kind.draw(rng)
        repeats += bool(problem)
        if problem and (text := (problem.setting, [s.question for s in problem.steps])) not in seen:
            seen.append(text)
            repeats = 0
            yield problem


def select(
    known: Sequence[Kind], names: Sequence[str], chapters: Sequence[int], parts: Sequence[int]
) -> list[Kind]:
    """The kinds that any of the three names, or all if none is given."""
    every = [kind.name for kind in known]
    for name in names:
        if name not in every:
            raise CourseError(f'There is no kind "{name}". {nearest(name, every, "kinds")}')
    for field, wanted in (("chapter", chapters), ("part", parts)):
        present = {getattr(kind, field) for kind in known}
        if missing := sorted(set(wanted) - present):
            raise CourseError(
                f"There are no problems for {field} {missing[0]}. Choose from {min(present)} to "
                f"{max(present)}."
            )
    chosen = [k for k in known if k.name in names or k.chapter in chapters or k.part in parts]
    return chosen or list(known)


def _deal(kinds: Sequence[Kind], count: int, seed: int) -> list[Kind]:
    """Take kinds from each part in turn, and repeat none before all have been taken."""
    ranked = sorted(kinds, key=lambda kind: Stream("rank", seed, kind.name).integer(0, 2**64))
    parts = dict.fromkeys(kind.part for kind in ranked)
    turns = zip_longest(*([kind for kind in ranked if kind.part == part] for part in parts))
    return list(islice(cycle(kind for turn in turns for kind in turn if kind), count))


def make_sheet(
    seed: int | None,
    *,
    version: int | None = None,
    kinds: Sequence[str] = (),
    chapters: Sequence[int] = (),
    parts: Sequence[int] = (),
    count: int | None = None,
    title: str | None = None,
    due: str = "",
) -> Sheet:
    """Draw a sheet and verify its key. Without a seed, one is drawn that cannot be guessed."""
    seed = _LONG_SEED + secrets.randbelow(9 * _LONG_SEED) if seed is None else seed
    version = max(GENERATORS) if version is None else version
    chosen = select(kinds_of(version), kinds, chapters, parts)
    if count is not None and not 1 <= count <= MOST_OF_A_KIND * len(chosen):
        raise CourseError(
            f"The count must be from 1 to {MOST_OF_A_KIND * len(chosen)}, which is "
            f"{MOST_OF_A_KIND} problems of each kind chosen; got {count}."
        )
    dealt = _deal(chosen, count or len(chosen), seed)
    problems = [(k, p) for k in chosen for p in islice(variants(k, seed), dealt.count(k))]
    for kind, problem in problems:
        verify(problem, f"{kind.name} at seed {seed}")
    given: dict[str, Sequence[object]] = {
        "kinds": kinds,
        "chapters": chapters,
        "parts": parts,
        "count": [count] if count else [],
    }
    choice = {name: values for name, values in given.items() if values}
    title = tr("Problem sheet") if title is None else title
    return Sheet(" ".join(title.split()), seed, version, choice, problems, " ".join(due.split()))
