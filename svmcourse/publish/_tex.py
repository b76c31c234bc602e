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
_NAMED = """
    ×times ±pm ∓mp ·cdot ⋅cdot ∗ast ⋆star ∘circ ⊕oplus ⊗otimes ∧wedge ∨vee ∪cup ∩cap ∖setminus
    ≤le ≥ge ⩽leqslant ⩾geqslant ≠ne ≈approx ≃simeq ∼sim ≡equiv ≪ll ≫gg ⪯preceq ⪰succeq ∝propto
    ∈in ∉notin ⊂subset ⊆subseteq ⊃supset ⊇supseteq ∅emptyset ∀forall ∃exists ⊤top ⊥perp ∣mid
    ∑sum ∏prod ∫int ∂partial ∇nabla ∆Delta ∞infty √surd ℓell ⋯cdots ∥parallel
    ←leftarrow →to ↔leftrightarrow ⇐Leftarrow ⇒Rightarrow ⇔Leftrightarrow ⟹implies ⟺iff ↦mapsto
    ‖| ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ○circ □square ■blacksquare ●bullet ★bigstar
    ϵepsilon ϕphi εvarepsilon φvarphi ϑvartheta ςvarsigma λlambda ΛLambda ✓checkmark ✗times
    ∎blacksquare
"""
#: The signs that pdfLaTeX sets only as maths, and the maths for each.
SIGNS = {
    "−": "-",
    "′": "{}'",
    **{c: "\\" + unicodedata.name(c).split()[-1].lower() for c in "αβγδζηθικμνξπρστυχψω"},
    **{c: "\\" + unicodedata.name(c).split()[-1].title() for c in "ΓΔΘΞΠΣΦΨΩ"},
    **{c: "{}_" + unicodedata.normalize("NFKC", c) for c in "₀₁₂₃₄₅₆₇₈₉ᵢⱼ"},
    **{c: "{}^" + unicodedata.normalize("NFKC", c) for c in "⁰¹²³⁴⁵⁶⁷⁸⁹ᵈᵐⁿᵖ"},
    **{c: "{}_" + unicodedata.normalize("NFKC", c) for c in "₊ₖₘₙₜ"},
    **{c: "{}^" + unicodedata.normalize("NFKC", c) for c in "⁺ⁱᵏ"},
    **{c: "\\tfrac" + unicodedata.normalize("NFKC", c)[::2] for c in "⅓⅔⅛⅜⅝⅞"},
    **{c: rf"\mathbb{{{unicodedata.normalize('NFKC', c)}}}" for c in "ℂ𝔼ℕℙℚℝℤ"},
    **{c: rf"\mathcal{{{unicodedata.normalize('NFKC', c)}}}" for c in "𝒟ℱℋℒ𝒩𝒪𝒳𝒴"},
    **{"⁻": "{}^-", "₋": "{}_-", "ᵀ": r"{}^\top", "ο": "o", "″": "{}''"},
    **{pair[0]: f"\\{pair[1:]}" for pair in _NAMED.split()},
}
_ESCAPES = str.maketrans({**_TEXT, **{sign: f"\\ensuremath{{{t}}}" for sign, t in SIGNS.items()}})


def spell_maths(formula: str) -> str:
    """Replace a formula's Greek letters and signs, which MathJax reads and pdfLaTeX does not."""
    return "".join(f"{SIGNS[sign]} " if sign in SIGNS else sign for sign in formula)


def escape_tex(text: str) -> str:
    """Escape TeX's special characters, and spell Greek letters and common signs as maths."""
    return unicodedata.normalize("NFC", text).translate(_ESCAPES)
