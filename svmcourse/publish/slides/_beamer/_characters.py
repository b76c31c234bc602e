"""Which characters pdfLaTeX can set. The .tex holds each as it was typed, whether it can or not."""

import re
import unicodedata

from ..._tex import SIGNS

# Those of LaTeX's encodings T1 and TS1.
_KNOWN = {
    *map(chr, range(0xA0, 0x180)),
    *"ƒǍǎǏǐǑǒǓǔȘșȚțȲȳẞ‐‑‒–—―‘’‚“”„†‡•…‰‹›⁄€℃№™↑↓◦\u200c\ufeff",
} - set("¸ĦħĸĿŀŉŦŧſ")
_DECLARED = {
    **{sign: rf"\ensuremath{{{tex}}}" for sign, tex in SIGNS.items()},
    **dict.fromkeys("\u2009\u200a\u202f", r"\,"),
    **{"\u2002": r"\enspace", "\u2003": r"\quad"},
    **dict.fromkeys("\u200b\u200d\u2060\ufe0f", ""),
}
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef]")


def printable(text: str) -> str:
    """Text with each accent on its letter, and without control characters."""
    return _UNPRINTABLE.sub("", unicodedata.normalize("NFC", text))


def missing(tex: str) -> list[str]:
    """The characters that pdfLaTeX cannot set."""
    return sorted(c for c in set(tex) - _KNOWN - set(_DECLARED) if not c.isascii())


def declarations(meanings: dict[str, str] = _DECLARED) -> str:
    """TeX that teaches pdfLaTeX some characters. Other engines take them from their fonts."""
    lines = (
        rf"  \DeclareUnicodeCharacter{{{ord(c):04X}}}{{{t}}}% {c}" for c, t in meanings.items()
    )
    return "\n".join([r"\ifPDFTeX", *lines, r"\fi", ""])
