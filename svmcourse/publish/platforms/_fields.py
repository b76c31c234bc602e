"""The fields of a value exercise, and the sentence that says how to fill them."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from ..._utils.words import tr
from ...exercises import answers
from ._question import Field, Part, Reply, text

_INFINITY = ("inf", "infinity", "∞")


def parts_of(answer: answers.Answer) -> list[Part]:
    typical = {mistake.message for mistake in answer.mistakes}
    return [
        Part(
            part.label,
            [_field(entry, part.kind, typical) for entry in part.entries],
            part.shape[-1] if part.shape else 1,
        )
        for part in answer.parts
    ]


def _field(entry: answers.Entry, kind: answers.Kind, typical: set[str]) -> Field:
    right = entry.right.value
    wrong = [(mistake.targets[0], mistake.message) for mistake in entry.mistakes]
    if kind == "boolean" or right in ("yes", "no"):
        options = (True, False) if kind == "boolean" else ("yes", "no")
        reasons = {target.value: text(message) for target, message in wrong}
        choices = [Reply(str(one), reasons.get(one, ""), one == right) for one in options]
        return Field(entry.label, "choice", choices)
    replies = [(entry.right, ""), *wrong]
    if isinstance(right, int | float) and math.isfinite(right):
        numbers = [
            Reply(target.value, text(message), not at, target.tolerance, message in typical)
            for at, (target, message) in enumerate(replies)
            if isinstance(target.value, int | float) and math.isfinite(target.value)
        ]
        return Field(entry.label, "number", numbers)
    words = [
        Reply(spelling, text(message), not at, is_typical=message in typical and not later)
        for at, (target, message) in enumerate(replies)
        if not at or target.value != right
        for later, spelling in enumerate(dict.fromkeys(_spellings(target.value, kind)))
    ]
    return Field(entry.label, "text", words, is_set=isinstance(right, tuple))


def _spellings(value: answers.Value, kind: answers.Kind) -> Iterator[str]:
    if isinstance(value, tuple):
        for between in (", ", ",", " ", *[""] * (kind == "letters")):
            yield between.join(map(str, value)) or "{}"
    elif isinstance(value, float) and math.isinf(value):
        yield from ("-" * (value < 0) + word for word in _INFINITY)
    else:
        yield str(value)


def how_to_answer(fields: Sequence[Field]) -> str:
    """What a student must know of boxes that read no fraction, and no list in another order."""
    numbers = [field.right for field in fields if field.kind == "number"]
    rounded = [right for right in numbers if isinstance(right.value, float)]
    digits = next(n for n in count(3) if all(_survives(right, n) for right in rounded))
    decimals = tr(
        "Type decimals, not fractions, with at least {digits} significant digits. Give counts "
        "exactly.",
        digits=digits,
    )
    sets = tr("Type a set in alphabetical or increasing order, with commas and no brackets.")
    return " ".join([decimals] * bool(rounded) + [sets] * any(field.is_set for field in fields))


def _survives(right: Reply, digits: int) -> bool:
    return abs(float(f"{right.value:.{digits}g}") - float(right.value)) <= right.tolerance


def on_paper() -> str:
    """What becomes of the part of a question that no field holds."""
    return tr(
        "Only the boxes are marked here. Write any proof or explanation on paper, and compare it "
        "with the solution afterwards."
    )
