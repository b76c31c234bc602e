"""The values that a step arrives at, with their typical mistakes, as an exercise."""

from typing import Any, NamedTuple

from ..exercises import ValueExercise

Mistake = tuple[Any, str]


class Field(NamedTuple):
    """A number, list or word. An int must be met exactly; a Fraction or a float may be rounded."""

    label: str
    right: Any
    mistakes: tuple[Mistake, ...]


def field(label: str, right: Any, *mistakes: Mistake) -> Field:
    return Field(label, right, mistakes)


def verdict(question: str, holds: Any, *, if_yes: str = "", if_no: str = "") -> Field:
    """A question with what to tell a student who wrongly says yes, or wrongly says no."""
    right, mistake = ("yes", ("no", if_no)) if holds else ("no", ("yes", if_yes))
    return field(f"{question} (yes or no)", right, mistake)


def _alike(a: Any, b: Any, atol: float) -> bool:
    """Whether one answer could pass for both."""
    if isinstance(a, list):
        return all(_alike(*pair, atol) for pair in zip(a, b, strict=True))
    if isinstance(a, str) or (isinstance(a, int) and isinstance(b, int)):
        return a == b
    return abs(a - b) <= 2 * atol + ValueExercise.rtol * (abs(a) + abs(b))


def result(*fields: Field, atol: float = 0.0) -> ValueExercise:
    """One part for each field, without the mistakes that these numbers cannot tell apart.

    Give `atol` where the key prints fewer than three significant digits, so that its figure passes.
    """
    right = tuple(each.right for each in fields)
    mistakes = []
    for i, each in enumerate(fields):
        values = [each.right, *(wrong for wrong, _ in each.mistakes)]
        for wrong, message in each.mistakes:
            if sum(_alike(wrong, value, atol) for value in values) == 1:
                whole = (*right[:i], wrong, *right[i + 1 :])
                mistakes.append((whole if len(fields) > 1 else wrong, message))
    return ValueExercise(
        right if len(fields) > 1 else right[0],
        mistakes=mistakes,
        labels=[each.label for each in fields],
        atol=atol,
    )
