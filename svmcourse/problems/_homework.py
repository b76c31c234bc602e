"""Deal a different sheet, of the same kinds of problem, to each student of a class."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from .._utils.errors import CourseError
from .._utils.progress import progress_bar
from ._content import Kind, Problem
from ._sheet import Sheet, Student, variants
from ._stream import Stream
from ._verify import verify

#: After so many draws that all repeat another student's sheet, the variants count as used up.
_MOST_DRAWS = 1000


def _asked(problem: Problem) -> str:
    """What a problem asks. The same questions in another order are the same problem."""
    return json.dumps([problem.setting, sorted(step.question for step in problem.steps)])


def _identities(students: Sequence[Student]) -> Iterator[str]:
    """What a student's numbers depend on: the identifier, or else the name, and never the row."""
    met: Counter[str] = Counter()
    for name, identifier in students:
        who = f"id {identifier}" if identifier else f"name {name}"
        met[who.casefold()] += 1
        yield f"{who.casefold()} #{met[who.casefold()]}"


class Homework:
    """The sheets of a class, with the seed, title, due date and kinds of `model`.

    `draws` says which of their draws each student got, as the first may repeat another's sheet.
    Those of an earlier run are kept, so a newcomer gets no sheet that has been handed out.
    """

    def __init__(self, model: Sheet, students: Sequence[Student], draws: Mapping[str, int]) -> None:
        self.model = model
        self.draws = dict(draws)
        self._verified: set[str] = set()
        self._taken: set[frozenset[str]] = set()
        identities = list(_identities(students))
        everyone = [*draws, *sorted(set(identities) - set(draws))]
        with progress_bar("Problems", "students", iterable=everyone) as bar:
            dealt = {who: self._deal(who, len(everyone)) for who in bar}
        self.sheets = [
            replace(model, problems=dealt[who], student=student)
            for who, student in zip(identities, students, strict=True)
        ]

    def _deal(self, who: str, needed: int) -> list[tuple[Kind, Problem]]:
        counts = Counter(kind for kind, _ in self.model.problems)
        first = self.draws.get(who, 0)
        for draw in range(first, first + _MOST_DRAWS):
            seed = Stream("student", self.model.seed, who, draw).integer(0, 2**128)
            problems = [(k, p) for k, n in counts.items() for p in islice(variants(k, seed), n)]
            if (asked := frozenset(_asked(p) for _, p in problems)) not in self._taken:
                self._taken.add(asked)
                self.draws[who] = draw
                return problems
        raise CourseError(
            f"The chosen kinds ({', '.join(kind.name for kind in counts)}) have too few variants: "
            f"{len(self._taken)} different sheets were found, and {needed} are needed. Add a kind, "
            "or raise --count."
        )

    def verify(self, sheet: Sheet) -> None:
        """Raise unless the key of one of the sheets is right. That takes longer than dealing."""
        for kind, problem in sheet.problems:
            text = repr([problem.setting, [(s.question, s.answer) for s in problem.steps]])
            if text not in self._verified:
                verify(problem, f"{kind.name} on sheet {sheet.code} at seed {sheet.seed}")
                self._verified.add(text)

    def shared_kinds(self) -> list[str]:
        """The kinds of which two students have the same problem, among others that differ."""
        met = Counter((k.name, _asked(p)) for sheet in self.sheets for k, p in sheet.problems)
        return sorted({name for (name, _), count in met.items() if count > 1})
