"""Deal a different sheet, of the same kinds of problem, to each student of a class."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from .._utils.errors import CourseError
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
        dealt = {who: self._draw(who, draw) for who, draw in draws.items()}
        taken = {frozenset(_asked(p) for _, p in problems) for problems in dealt.values()}
        identities = list(_identities(students))
        for who in sorted(set(identities) - set(draws)):
            for draw in range(_MOST_DRAWS):
                problems = self._draw(who, draw)
                if (asked := frozenset(_asked(p) for _, p in problems)) not in taken:
                    break
            else:
                kinds = ", ".join(dict.fromkeys(kind.name for kind, _ in problems))
                raise CourseError(
                    f"The chosen kinds ({kinds}) have too few variants: {len(taken)} different "
                    f"sheets were found, and {len({*identities, *draws})} are needed. Add a kind, "
                    "or raise --count."
                )
            taken.add(asked)
            dealt[who], self.draws[who] = problems, draw
        self.sheets = [
            replace(model, problems=dealt[who], student=student)
            for who, student in zip(identities, students, strict=True)
        ]

    def _draw(self, who: str, draw: int) -> list[tuple[Kind, Problem]]:
        seed = Stream("student", self.model.seed, who, draw).integer(0, 2**128)
        counts = Counter(kind for kind, _ in self.model.problems)
        return [(k, p) for k, count in counts.items() for p in islice(variants(k, seed), count)]

    def verify(self, sheet: Sheet) -> None:
        """Raise unless the key of one of the sheets is right. That takes longer than dealing."""
        for kind, problem in sheet.problems:
            if (
                text := repr([(s.question, s.answer) for s in problem.steps])
            ) not in self._verified:
                verify(problem, f"{kind.name} on sheet {sheet.code} at seed {sheet.seed}")
                self._verified.add(text)

    def shared_kinds(self) -> list[str]:
        """The kinds of which two students have the same problem, among others that differ."""
        met = Counter((k.name, _asked(p)) for sheet in self.sheets for k, p in sheet.problems)
        return sorted({name for (name, _), count in met.items() if count > 1})
