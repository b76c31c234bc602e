"""Formulae as MathML, which a browser draws by itself, and far sooner than MathJax."""

import re
from functools import lru_cache

from markupsafe import Markup
from math_core import LatexToMathML

_CONVERTER = LatexToMathML()


@lru_cache(maxsize=20_000)
def mathml(tex: str, *, display: bool = False) -> Markup:
    """A formula. A number or a vector of numbers is plain text, which is sooner laid out still."""
    if not re.search(r"\\(?:.?frac|binom|begin|sum)", tex):  # Stretchy brackets are set too wide.
        tex = tex.replace(r"\left(", "(").replace(r"\right)", ")")
    if not display and re.fullmatch(r"\(?[-+]?[\d.]+(, [-+]?[\d.]+)*\)?", tex):
        return Markup(tex.replace("-", "−"))
    return Markup(_CONVERTER.convert_with_local_state(tex, displaystyle=display))
