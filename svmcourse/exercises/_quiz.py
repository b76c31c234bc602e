"""Load a chapter's quiz, or a lecturer's own, into the quiz widget."""

from __future__ import annotations

import re
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from .._utils.content import QUIZ, chapter_of, content
from .._utils.quiz_pictures import picture_file
from .._utils.quiz_question import checked
from ._quiz_toml import read_toml

_KEYS = ("prompt", "right", "wrong", "number", "tolerance", "picture", "alt")


def quiz_file(source: int | str | PathLike[str], files: list[Path] | None = None) -> Path:
    """The file of a lecturer's own quiz, or of a chapter's: one of `files`, or of the installed."""
    name = str(source)
    if name.lower().endswith(".toml"):
        if not Path(name).is_file():
            raise FileNotFoundError(f"There is no quiz file {name}.")
        return Path(name)
    quizzes = {path.name.removesuffix(QUIZ): path for path in files or content(QUIZ)}
    if name.zfill(2) in quizzes:
        return quizzes[name.zfill(2)]
    numbered = [stem for stem in quizzes if chapter_of(stem) == name.zfill(2)]
    if len(numbered) == 1:
        return quizzes[numbered[0]]
    if numbered:
        raise ValueError(f"Quiz {name} could be {' or '.join(numbered)}. Give its full name.")
    raise ValueError(
        f"There is no quiz named {name!r}. Your own goes in NAME{QUIZ}, beside the notebook "
        f'NAME.ipynb, which calls open_lab("NAME") and then quiz(). '
        f"The course has: {', '.join(quizzes) or 'none'}."
    )


def read_questions(path: Path) -> list[dict[str, Any]]:
    """Read a quiz file into the widget's format, with its pictures embedded."""
    document = read_toml(path)
    tables = document.pop("question", None)
    if not isinstance(tables, list) or not tables:
        raise ValueError(f"{path} has no [[question]] table. Put that line above each question.")
    if prompt := _stray_prompt(document):
        raise ValueError(f"The question {prompt!r} of {path} needs the heading [[question]].")
    return [_question(table, path, f"Question {n} of {path}") for n, table in enumerate(tables, 1)]


def _stray_prompt(value: Any) -> Any:
    """Find a question under a misspelt heading, or under none."""
    if isinstance(value, dict):
        return value.get("prompt") or _stray_prompt(list(value.values()))
    return next(filter(None, map(_stray_prompt, value)), None) if isinstance(value, list) else None


def _text(value: Any, where: str) -> str:
    """Return a text, a number or a vector of numbers as it will be shown."""
    text = str(value)
    if isinstance(value, dict) or (isinstance(value, list) and re.search("['\"]", text)):
        raise ValueError(f"{where} must be one text in quotes, not {value!r}.")
    if not text.strip():
        raise ValueError(f"{where} is empty. Write it between the quotes.")
    return text


def _check_keys(table: Any, where: str) -> None:
    keys = set(table) if isinstance(table, dict) else set()
    if unknown := sorted(keys - set(_KEYS)):
        raise ValueError(f"{where} has the key {unknown[0]}. Use only {', '.join(_KEYS)}.")
    if "prompt" not in keys or ("right" in keys) == ("number" in keys):
        raise ValueError(f"{where} needs a prompt, and either right or number.")
    if "tolerance" in keys and "right" in keys:
        raise ValueError(f"{where} has a tolerance. Remove it, or write number in place of right.")
    if ("picture" in keys) != ("alt" in keys):
        raise ValueError(f'{where} needs both picture = "file" and alt = "what it shows".')


def _options(pairs: Any, where: str, *, correct: bool) -> list[dict[str, Any]]:
    if not isinstance(pairs, list) or not all(isinstance(p, list) and len(p) == 2 for p in pairs):
        raise ValueError(
            f"{where}: right is [text, explanation] or a list of such pairs, number is "
            "[value, explanation], and wrong a list of such pairs."
        )
    return [
        {
            "text": _text(text, f"{where}: an option"),
            "correct": correct,
            "why": _text(why, f"{where}: the explanation of {text!r}"),
        }
        for text, why in pairs
    ]


def _question(table: Any, path: Path, where: str) -> dict[str, Any]:
    _check_keys(table, where)
    prompt, given = _text(table["prompt"], f"{where}: the prompt"), table.get("right")
    several = isinstance(given, list) and bool(given) and all(isinstance(p, list) for p in given)
    right = _options(given if several else [table.get("number", given)], where, correct=True)
    options = right + _options(table.get("wrong", []), where, correct=False)
    texts = [option["text"] for option in options]
    if both := [text for text in texts[: len(right)] if text in texts[len(right) :]]:
        raise ValueError(f"{where} has {both[0]!r} as both right and wrong. Remove one.")
    if "right" in table:
        if len(options) < 2:
            raise ValueError(f"{where} has one option. Add wrong = [[text, explanation], ...].")
        # A fixed shuffle: the right option has no favourite place, and every build gives one page.
        options.sort(key=lambda option: sha256(f"{prompt}{option['text']}".encode()).digest())
    question = {**table, "prompt": prompt, "options": options}
    if "picture" in table:
        question["picture"] = picture_file(path, _text(table["picture"], f"{where}: the picture"))
        if question["picture"] is None:
            raise ValueError(
                f"{where}: the picture {table['picture']} would not travel with the quiz. Save it "
                "in the quiz's folder, or in one below, and give its name from there."
            )
    return checked(question | {"several": several, "numeric": "number" in table}, where)
