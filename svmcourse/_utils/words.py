"""The words that the package adds to a course, in the language of its plan or edition.

Source code holds them in English, as the first argument of `tr`. ``words.toml`` has a table for
each other language.
"""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import CourseError

ENGLISH = "en"
VARIABLE = "SVMCOURSE_LANG"
TABLES: dict[str, dict[str, str | list[str]]] = {ENGLISH: {}} | tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)


def known_language(name: str) -> str:
    """The "fr" of "fr", "FR" or "fr-CA". A language without a table is a ValueError."""
    code = name.strip().lower().replace("_", "-").partition("-")[0]
    if code not in TABLES:
        raise ValueError(f'there are no words for "{name}". Write one of: {", ".join(TABLES)}.')
    return code


def language() -> str:
    """The language that is being written."""
    try:
        return known_language(os.environ.get(VARIABLE) or ENGLISH)
    except ValueError as error:
        raise CourseError(f"The environment variable {VARIABLE}: {error}") from None


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Write this language inside the block."""
    before, os.environ[VARIABLE] = os.environ.get(VARIABLE), code
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(VARIABLE, None)
        else:
            os.environ[VARIABLE] = before


def _forms(code: str, english: str) -> list[str]:
    """What a language writes for some English, and then what else its authors may write."""
    entry = TABLES[code].get(english, english)
    return [entry] if isinstance(entry, str) else entry


def tr(english: str, /, **values: object) -> str:
    """A word or sentence in the current language, with its ``{fields}`` filled in."""
    return _forms(language(), english)[0].format(**values)


def spellings(english: str) -> list[str]:
    """A word in every language, for recognising it in an author's text."""
    return list(dict.fromkeys(form for code in TABLES for form in _forms(code, english)))


def _as_typed(sign: str) -> str:
    apart = unicodedata.normalize("NFD", sign)
    if apart != sign:
        return f"(?:{sign}|{apart}|{apart[0]})"
    return r"\s+" if sign.isspace() else "['’]" if sign in "'’" else re.escape(sign)


def any_spelling(*english: str, in_sentence: bool = False) -> str:
    """A regular expression for these words in every language, however their accents are typed.

    In a sentence, other languages than English may do without the capital: "le théorème 7.2".
    """
    forms = {form for word in english for form in spellings(word)}
    others = [code for code in TABLES if code != ENGLISH and in_sentence]
    forms |= {form.lower() for code in others for word in english for form in _forms(code, word)}
    longest_first = sorted(forms, key=lambda form: (-len(form), form))
    return f"(?:{'|'.join(''.join(map(_as_typed, form)) for form in longest_first)})"
