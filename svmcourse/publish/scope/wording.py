"""Fit our text to an edition, so that it sends no reader to what the edition lacks.

Only a person can tell a signpost from a claim, so words are taken out only where ``asides.txt``
says that they may be. Any other mention stays, and names what it cites instead of numbering it.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby
from pathlib import Path

from ..._utils.words import tr
from .._mentions import NUMBERED, anchor, mentions
from ..remarks import remark
from .kept import Scope, full_course, scope_around

KINDS = "|".join(NUMBERED)
_NUMBER = r"\d+(?:\.\d+[a-z]?)?(?!\w|\.\d)"
_LIST = rf"(?>{_NUMBER}(?:(?:,\s|,?\s(?:and|or|to)\s|–){_NUMBER})*)"
MENTION = re.compile(
    rf"(?<!--)\b(?:(?:[Cc]hapter|{KINDS})\s{_NUMBER}|(?:[Cc]hapter|{KINDS}|Corollarie)s\s{_LIST})"
    r"(?!\sof\s(?!this\b|the course\b|[Cc]hapter\b|[Pp]art\b))"  # That is another book's.
)
_VERBATIM = r"(?s:(?P<ticks>`+).+?(?P=ticks))"
_SENTENCE_ENDS = re.compile(r"(\A|\n\n|\n[>\s]*(?:[-*]|\d+\.)\s|\||[.?!][*)]*\s)[>\s(*]*\Z")
_ASIDE = re.compile(r"(?:\[([\w *-]+)\] )?(.*)([«‹])([^→]*)→?(.*)[»›](.*)")


def cited(text: str) -> list[str]:
    """All that a text mentions, as "Chapter 9" and "Theorem 9.7", with ranges spelt out."""
    labels = []
    for mention in MENTION.findall(text):
        kind = mention.split()[0].capitalize().removesuffix("s").replace("Corollarie", "Corollary")
        for first, last in re.findall(rf"({_NUMBER})(?:(?:\sto\s|–)({_NUMBER}))?", mention):
            is_range = first.isdigit() and last.isdigit() and int(last) < 100
            numbers = range(int(first), int(last) + 1) if is_range else filter(None, (first, last))
            labels += [f"{kind} {number}" for number in numbers]
    return labels


def fitting(path: Path) -> Callable[[str], str]:
    """What fits a page's Markdown to its edition. A lecturer's own page only gets a remark."""
    if not (scope := scope_around(path)):
        return str
    if path.resolve() == scope.root / "index.ipynb":  # All that we cite there is in asides.
        return lambda text: _checked(scope, path, _without_asides(scope, text))
    if scope.is_ours(path):
        return partial(fitted, scope)
    return partial(_checked, scope, path)


def _checked(scope: Scope, path: Path, text: str) -> str:
    taken = {page.name.partition("-")[0].lstrip("0") for page in scope.chapters}
    targets = {target for *_, target in mentions(text)}
    for label in sorted(scope.absent):
        kind, _, number = label.partition(" ")
        if anchor(kind, number) in targets and number.partition(".")[0] not in taken:
            remark(
                f"{path.name} mentions {label}, which this edition lacks. Reword the sentence, or "
                "list that chapter in _toc.yml."
            )
    return text


def fitted(scope: Scope, text: str) -> str:
    """Text of ours, as this edition has it."""
    if not scope.ours or (not scope.absent and scope.has_our_parts):
        return text
    pattern = rf"{_VERBATIM}|(?<!\*\*)(?P<mention>{MENTION.pattern})"
    return re.sub(pattern, partial(_named, scope), _without_asides(scope, text))


def _without_asides(scope: Scope, text: str) -> str:
    for aside in asides() if scope.ours else ():
        text = without_aside(scope, aside, text)
    return text


@cache
def asides() -> list[tuple[str, ...]]:
    """The lines of ``asides.txt``, whose head explains their pieces."""
    lines = Path(__file__).with_name("asides.txt").read_text(encoding="utf-8").splitlines()
    return [found.groups("") for line in lines if line[:1] != "#" and (found := _ASIDE.match(line))]


def without_aside(scope: Scope, aside: tuple[str, ...], text: str) -> str:
    """A text with one of the `asides` applied, if it is there and the edition calls for it."""
    condition, before, mark, words, instead, after = aside
    if (whole := before + words + after) not in text:
        return text
    labels = [f"Chapter {one}" if one.isdigit() else one for one in condition.split()] or cited(
        words
    )
    if scope.has_our_parts if condition == "*" else scope.absent.isdisjoint(labels):
        return text
    if mark == "‹" and not scope.absent.issuperset(labels):
        instead = narrowed(scope, words)
    elif words[:1].isupper() and not instead:
        after = after[:1].upper() + after[1:]
    return text.replace(whole, before + instead + after)


def narrowed(scope: Scope, text: str) -> str:
    """A text in which one mention, of the chapters that are there, replaces a run of mentions."""
    found = list(MENTION.finditer(text))
    kept = [label for label in cited(text) if label not in scope.absent]
    return text[: found[0].start()] + _numbered(kept, found[0][0]) + text[found[-1].end() :]


def _listed(items: list[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _noun(kind: str, count: int) -> str:
    return kind if count == 1 else f"{kind}s".replace("ys", "ies")


def _numbered(labels: list[str], like: str) -> str:
    """Such as "chapters 5 to 8 and 11", with the capital of ``like``."""
    numbers, items = [label.split()[1] for label in labels], []
    for _, pairs in groupby(
        enumerate(numbers), lambda p: p[1].isdigit() and int(p[1]) - p[0] + 0.5
    ):
        run = [number for _, number in pairs]
        items += [f"{run[0]} to {run[-1]}"] if len(run) > 2 and run[0].isdigit() else run
    noun = _noun(labels[0].split()[0], len(labels))
    return f"{like[0]}{noun[1:]} {_listed(items, 'or' if ' or ' in like else 'and')}"


def _name(label: str) -> str:
    kind, number = label.split()
    chapter = full_course()[int(number.partition(".")[0])]
    if kind == "Chapter":
        return f"the chapter “{chapter.title}”"
    if name := chapter.boxes[label]:
        return f"the {kind.lower()} “{name}”"
    return f"a{'n' * (kind[0] == 'E')} {kind.lower()} of the chapter “{chapter.title}”"


def _named(scope: Scope, found: re.Match[str]) -> str:
    """A mention, with a name for each number that leads nowhere.

    The sentence is English in every edition, so only the remark in brackets is translated.
    """
    labels = cited(found["mention"] or "")
    if not (names := [_name(label) for label in labels if label in scope.absent]):
        return found[0]
    joint = "or" if " or " in found[0] else "and"
    if len(names) > 1 and labels[0].startswith("Chapter"):
        titles = [name.removeprefix("the chapter ") for name in names]
        names = [f"the chapters {_listed(titles, joint)}"]
    words = tr("{name} (in the full course)", name=_listed(names, joint))
    if kept := [label for label in labels if label not in scope.absent]:
        return f"{_numbered(kept, found[0])} {joint} {words}"
    opens = _SENTENCE_ENDS.search(found.string, max(found.start() - 20, 0), found.start())
    return words[0].upper() + words[1:] if opens and found[0][0].isupper() else words
