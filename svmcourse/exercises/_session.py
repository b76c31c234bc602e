"""Check answers by exercise name, and remember how each one went."""

from dataclasses import dataclass
from typing import Any

from ._checkers import find
from ._feedback import Feedback

_latest: dict[str, Feedback] = {}


def check(name: str, answer: Any) -> Feedback:
    """Check an answer to one of the course's exercises, and name the likely mistake.

    An answer that is blank, malformed or crashes gets feedback too. Only an unknown name raises.

    Parameters
    ----------
    name : str
        The exercise, as its notebook names it.
    answer : object
        A number, array or function, as the exercise asks.

    Examples
    --------
    >>> check("06-distance", ...).status
    'unanswered'
    """
    _latest[name] = find(name).check(answer)
    return _latest[name]


@dataclass(frozen=True, repr=False)
class Progress:
    """The latest verdict on each exercise checked since Python started.

    Attributes
    ----------
    verdicts : dict of str to Feedback
        By exercise name.

    Examples
    --------
    >>> Progress({"06-distance": Feedback("correct")})
    1 of 1 correct
    06-distance: correct
    """

    verdicts: dict[str, Feedback]

    @property
    def complete(self) -> bool:
        """Whether some exercise has been checked, and every latest answer is correct."""
        return bool(self.verdicts) and all(self.verdicts.values())

    def __repr__(self) -> str:
        total = f"{sum(map(bool, self.verdicts.values()))} of {len(self.verdicts)} correct"
        return "\n".join([total, *(f"{name}: {v.status}" for name, v in self.verdicts.items())])


def progress() -> Progress:
    """Return the latest verdict on each exercise checked so far.

    Examples
    --------
    >>> _ = check("06-distance", ...)
    >>> progress().complete
    False
    """
    return Progress(dict(_latest))
