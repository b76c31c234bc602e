"""Keep users' text from being read as Matplotlib's markup."""

import re
from typing import Any

# Pandoc's rule: no space just inside either dollar, and no digit after the second.
_MATHS = re.compile(r"(?<!\\)(\$(?![\s$])(?:\\.|[^$\\])+(?<!\s)\$)(?!\d)")


def literal(value: Any) -> str:
    """Return a value from the data as text that is drawn as it stands."""
    return str(value).replace("$", r"\$")


def legend_entry(value: Any) -> str:
    """`literal`, after a space of no width if a legend would otherwise leave it out."""
    text = literal(value)
    return "\N{ZERO WIDTH SPACE}" + text if text[:1] in ("", "_") else text


def caption(value: Any) -> str:
    """Return text that was written for the figure: "$x_1$" is maths, and "$5-$10" is not."""
    pieces = _MATHS.split(str(value))
    pieces[::2] = [literal(piece.replace(r"\$", "$")) for piece in pieces[::2]]
    return "".join(pieces)
