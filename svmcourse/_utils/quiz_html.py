"""A quiz's text as HTML. Its formulae become MathML, which needs no script and no network."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

from .quiz_text import pieces

#: Commands that a formula may use in every output, although math-core or MathJax lacks them.
MACROS = {
    **{letter: rf"\mathbb{{{letter}}}" for letter in "NQRZ"},
    **{f"arg{name}": rf"\operatorname*{{arg\,{name}}}" for name in ("max", "min")},
    "mathbbm": r"\mathbb{#1}",
    "mathds": r"\mathbb{#1}",
    "mbox": r"\text{#1}",
    "nicefrac": "{#1}/{#2}",
    "sgn": r"\operatorname{sgn}",
}
_CONVERTER = LatexToMathML(macros=MACROS, allow_unreliable_rendering=True, fancy_error=False)
# As in a notebook, a % that ends no line is a percent sign.
_PERCENT = re.compile(r"(?<!\\)%(?!.*\n)")
_UNCLOSED = re.compile(r"\$\\[A-Za-z]+|\\[A-Za-z]+\$")


def _mathml(tex: str, *, display: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(_PERCENT.sub(r"\\%", tex), displaystyle=display)
    except LatexError as error:
        cause = str(error).partition(": ")[2]
        raise ValueError(
            f"has a formula that cannot be typeset, ${tex}$. {cause} Mend it, or write \\$ for a "
            "dollar sign."
        ) from None


def as_html(text: str) -> str:
    """The HTML of a text. A ValueError goes on from the text's name, to say what to mend."""
    parts = []
    for kind, content in pieces(text):
        if kind == "code":
            parts.append(f"<code>{escape(content)}</code>")
        elif kind != "text":
            parts.append(_mathml(content, display=kind == "display"))
        elif loose := _UNCLOSED.search(content):
            raise ValueError(f"has a lone dollar sign at {loose[0]}. Put a formula between two.")
        else:
            parts.append(escape(content))
    return "".join(parts)
