"""Formulae as MathML, which a browser draws by itself, and far sooner than MathJax."""

import re
import unicodedata
from functools import lru_cache

from markupsafe import Markup
from math_core import LatexToMathML

_CONVERTER = LatexToMathML()


def _italic(sign: str) -> str:
    """A letter as MathML would show it. Unicode keeps the italic h apart from the others."""
    if sign.isdigit() or sign == "h":
        return sign.replace("h", "\N{PLANCK CONSTANT}")
    return unicodedata.lookup(
        f"MATHEMATICAL ITALIC {'SMALL' if sign.islower() else 'CAPITAL'} {sign}"
    )


@lru_cache(maxsize=20_000)
def mathml(tex: str, *, display: bool = False) -> Markup:
    """A formula. Most are just numbers or a symbol, and are sooner laid out as text."""
    # Chromium sets wide spaces around a sign that may stretch, even if it does not.
    tex = re.sub(r"\\[bB]ig/", "/", tex)
    tex = re.sub(r"\\left(\([^()\\]*)\\right\)", r"\1)", tex)
    if not display and re.fullmatch(r"\(?[-+]?[\d.]+(, [-+]?[\d.]+)*\)?", tex):
        return Markup(tex.replace("-", "−"))
    if not display and re.fullmatch("[A-Za-z](_[A-Za-z0-9])?", tex):
        return Markup(_italic(tex[0]) + (f"<sub>{_italic(tex[2])}</sub>" if tex[1:] else ""))
    return Markup(_CONVERTER.convert_with_local_state(tex, displaystyle=display))
