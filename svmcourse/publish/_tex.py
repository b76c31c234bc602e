"""Plain text as LaTeX that pdfLaTeX accepts with amssymb alone."""

import unicodedata

_TEXT = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "«": r"{\fontencoding{T1}\selectfont\guillemotleft}",
    "»": r"{\fontencoding{T1}\selectfont\guillemotright}",
    **dict.fromkeys("\u2009\u202f", r"\,"),
}
_MATHS = {
    "−": "-",
    "×": r"\times",
    "±": r"\pm",
    "·": r"\cdot",
    "⋅": r"\cdot",
    "∗": r"\ast",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "∈": r"\in",
    "⊂": r"\subset",
    "∀": r"\forall",
    "∝": r"\propto",
    "∑": r"\sum",
    "∫": r"\int",
    "∂": r"\partial",
    "∇": r"\nabla",
    "⊤": r"\top",
    "←": r"\leftarrow",
    "⇒": r"\Rightarrow",
    "↦": r"\mapsto",
    "′": "{}'",
    "∞": r"\infty",
    "→": r"\to",
    "‖": r"\|",
    "⟨": r"\langle",
    "⟩": r"\rangle",
    "√": r"\surd",
    "ℓ": r"\ell",
    "ℝ": r"\mathbb{R}",
    "ℋ": r"\mathcal{H}",
    "ϵ": r"\epsilon",
    "ϕ": r"\phi",
    "ε": r"\varepsilon",
    "φ": r"\varphi",
    "λ": r"\lambda",
    "Λ": r"\Lambda",
    **{c: "\\" + unicodedata.name(c).split()[-1].lower() for c in "αβγδζηθικμνξπρστυχψω"},
    **{c: "\\" + unicodedata.name(c).split()[-1].title() for c in "ΓΔΘΞΠΣΦΨΩ"},
    **{c: "{}_" + unicodedata.normalize("NFKC", c) for c in "₀₁₂₃₄₅₆₇₈₉ᵢⱼ"},
    **{c: "{}^" + unicodedata.normalize("NFKC", c) for c in "⁰¹²³⁴⁵⁶⁷⁸⁹ᵈᵐⁿᵖ"},
    "⁻": "{}^-",
}
_ESCAPES = str.maketrans({**_TEXT, **{sign: f"\\ensuremath{{{t}}}" for sign, t in _MATHS.items()}})


def spell_maths(formula: str) -> str:
    """Replace a formula's Greek letters and signs, which MathJax reads and pdfLaTeX does not."""
    return "".join(f"{_MATHS[sign]} " if sign in _MATHS else sign for sign in formula)


def escape_tex(text: str) -> str:
    """Escape TeX's special characters, and spell Greek letters and common signs as maths."""
    return unicodedata.normalize("NFC", text).translate(_ESCAPES)
