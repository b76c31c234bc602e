"""Many variants of one kind, for a platform to draw from."""

from itertools import islice

from .._utils.errors import CourseError
from ._content import Kind, Problem
from ._sheet import variants
from ._verify import verify

#: After so many repeats in a row, a kind has very few problems left, or none.
_PATIENCE = 200


def different(kind: Kind, seed: int, count: int) -> list[Problem]:
    """So many different problems, each verified. The first is that of the seed's sheet."""
    problems = list(islice(variants(kind, seed, _PATIENCE), count))
    if len(problems) < count:
        raise CourseError(
            f"Nothing was written: {kind.name} gave only {len(problems)} different problems, not "
            f"{count}. Ask for fewer variants of that kind."
        )
    for number, problem in enumerate(problems, 1):
        verify(problem, f"variant {number} of {kind.name} at seed {seed}")
    return problems
