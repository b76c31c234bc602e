"""Let a figure grow on a slide, a key press at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.figure import Figure


def _parts(figure: Figure) -> set[Artist]:
    return {part for owner in (figure, *figure.axes) for part in owner.get_children()}


@contextmanager
def step(number: int) -> Iterator[None]:
    """Mark what the block adds to the current figure as appearing at a key press of its slide.

    A notebook, a page and a PDF show the whole figure. The mark is the artist's ``gid``, such as
    ``"step-2"``.

    Parameters
    ----------
    number : int
        The key press, counted from 1. What is drawn outside any step is there from the start.

    Examples
    --------
    >>> _, ax = plt.subplots()
    >>> with step(1):
    ...     (line,) = ax.plot([0, 1], [0, 1])
    >>> line.get_gid()
    'step-1'
    """
    if not isinstance(number, Integral) or number < 1:
        raise ValueError(f"A step is a key press, counted from 1, not {number!r}.")
    figure = plt.gcf()
    before = _parts(figure)
    yield
    for part in _parts(figure) - before:
        part.set_gid(f"step-{number}")
