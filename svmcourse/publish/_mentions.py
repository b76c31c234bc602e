"""Find the mentions of boxes and chapters in a text, in any language."""

import re
from collections.abc import Iterator

from .._utils.words import any_spelling

NUMBERED = ("Definition", "Theorem", "Lemma", "Proposition", "Corollary", "Example", "Exercise")
# Example 6.2a stands between 6.2 and 6.3, and Exercise L1.2 is in a lab.
NUMBER = r"(?:L?\d+|[A-Z])\.\d+(?:[a-z]\b)?"
_PLURALS = {kind: f"{kind}s".replace("ys", "ies") for kind in (*NUMBERED, "Chapter")}
_AND = rf"(?:,\s|,?\s{any_spelling('and', 'or', 'to')}\s|–)"


def _mention_of(kind: str) -> str:
    """A pattern for one or several of a kind, in a group named by the singular or the plural."""
    number, plural = r"\d+" if kind == "Chapter" else NUMBER, _PLURALS[kind]
    one, several = (any_spelling(word, in_sentence=True) for word in (kind, plural))
    if kind == "Chapter":
        one, several = f"(?:{one}|chapter)", f"(?:{several}|chapters)"
    return rf"(?P<{kind}>{one}\s{number})|(?P<{plural}>{several}\s{number}(?:{_AND}{number})*)"


_MENTION = re.compile(
    rf"\b(?:(?i:{any_spelling('for example')})|(?:{'|'.join(map(_mention_of, _PLURALS))})(?!\.?\d))"
)
_IN_ANOTHER_BOOK = re.compile(
    r"\s(?:of\s(?!this\b|the course\b|[Cc]hapter\b|[Pp]art\b)"
    rf"|(?!of){any_spelling('of')}\s?[A-Z\[]|{any_spelling('of the book')}\b)"
)


def mentions(text: str) -> Iterator[tuple[int, int, str]]:
    """The span and target ("theorem-7-2", "chapter-7") of each mention in a text."""
    for mention in _MENTION.finditer(text):
        if not mention.lastgroup or _IN_ANOTHER_BOOK.match(text, mention.end()):
            continue
        single = mention.lastgroup in _PLURALS
        kind = next(one for one in _PLURALS if mention[one] or mention[_PLURALS[one]])
        for number in re.finditer(rf"{NUMBER}|\d+", mention[0]):
            start = mention.start() + (0 if single else number.start())
            yield start, mention.start() + number.end(), anchor(kind, number[0])


def anchor(kind: str, number: str) -> str:
    """The id of a numbered box or a chapter."""
    return f"{kind}-{number.lstrip('0').replace('.', '-')}".lower()
