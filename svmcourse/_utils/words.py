"""The words that the package adds to a course, in the language of its plan or edition.

Source code holds them in English, as the first argument of `tr`. ``words.toml`` has a table for
each other language.
"""

import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ENGLISH = "en"
VARIABLE = "SVMCOURSE_LANG"
TABLES: dict[str, dict[str, str]] = {ENGLISH: {}} | tomllib.loads(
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
    return os.environ.get(VARIABLE) or ENGLISH


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Write this language inside the block."""
    before, os.environ[VARIABLE] = language(), code
    try:
        yield
    finally:
        os.environ[VARIABLE] = before


def tr(english: str, /, **values: object) -> str:
    """A word or sentence in the current language, with its ``{fields}`` filled in."""
    return TABLES[language()].get(english, english).format(**values)


def spellings(english: str) -> list[str]:
    """A word in every language, for recognising it in an author's text."""
    return [table.get(english, english) for table in TABLES.values()]
