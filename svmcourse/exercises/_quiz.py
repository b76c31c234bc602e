"""Load a chapter's quiz, or a lecturer's own, into the quiz widget."""

from __future__ import annotations

import re
import tomllib
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._utils.content import QUIZ, chapter_of, content

if TYPE_CHECKING:
    from ..widgets import Quiz


def quiz(source: int | str | PathLike[str]) -> Quiz:
    """Return a quiz that explains every option, live in a notebook and on the site.

    Parameters
    ----------
    source : int, str or path
        A chapter, as ``6`` or ``"06-hard-margin"``, or a TOML file of your own. The file has a
        ``[[question]]`` table for each question, with a ``prompt``, the pair
        ``right = [text, explanation]`` and a list ``wrong`` of such pairs. A question has one
        right answer.

    Examples
    --------
    >>> len(quiz(6).questions) >= 4
    True
    """
    from ..widgets import Quiz

    return Quiz(questions=read_questions(quiz_file(source)))


def quiz_file(source: int | str | PathLike[str]) -> Path:
    """The file of a chapter's quiz, or of a lecturer's own."""
    name = str(source)
    if name.lower().endswith(".toml"):
        if not Path(name).is_file():
            raise FileNotFoundError(f"There is no quiz file {name}.")
        return Path(name)
    quizzes = {path.name.removesuffix(QUIZ): path for path in content(QUIZ)}
    if name.zfill(2) in quizzes:
        return quizzes[name.zfill(2)]
    numbered = [stem for stem in quizzes if chapter_of(stem) == name.zfill(2)]
    if len(numbered) == 1:
        return quizzes[numbered[0]]
    if numbered:
        raise ValueError(f"Quiz {name} could be {' or '.join(numbered)}. Give its full name.")
    known = f"or one of: {', '.join(quizzes)}" if quizzes else f"as chapters/ holds no {QUIZ} file"
    raise ValueError(f"There is no quiz named {name!r}. Give a .toml file, {known}.")


def read_questions(path: Path) -> list[dict[str, Any]]:
    """Read a quiz file into the widget's format."""
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ValueError(f"{path} is not TOML in UTF-8: {error}") from None
    tables = document.pop("question", None)
    if not isinstance(tables, list) or not tables:
        raise ValueError(f"{path} has no [[question]] table.")
    if prompt := _stray_prompt(document):
        raise ValueError(f"The question {prompt!r} of {path} needs the heading [[question]].")
    return [_question(table, f"Question {n} of {path}") for n, table in enumerate(tables, 1)]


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
        raise ValueError(f"{where} is empty.")
    if re.search(r"[\b\f]|\r(?!\n)", text):
        raise ValueError(
            f"{where} holds a control character, which is how TOML reads the start of \\beta, "
            "\\frac or \\rho. A quiz is plain Unicode: write β, ½ or ρ."
        )
    return text


def _question(table: Any, where: str) -> dict[str, Any]:
    if not isinstance(table, dict) or set(table) != {"prompt", "right", "wrong"}:
        raise ValueError(f"{where} must have exactly the keys prompt, right and wrong.")
    right, wrong = table["right"], table["wrong"] if isinstance(table["wrong"], list) else []
    if isinstance(right, list) and len(right) > 1 and all(isinstance(p, list) for p in right):
        raise ValueError(
            f"{where} has {len(right)} right answers, and can have only one: "
            "write right = [text, explanation]."
        )
    pairs = [right, *wrong]
    if not wrong or not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise ValueError(f"{where}: right is [text, explanation], and wrong a list of such pairs.")
    prompt = _text(table["prompt"], f"{where}: the prompt")
    options = [
        {
            "text": _text(text, f"{where}: an option"),
            "correct": i == 0,
            "why": _text(why, f"{where}: the explanation of {text!r}"),
        }
        for i, (text, why) in enumerate(pairs)
    ]
    if options[0]["text"] in [option["text"] for option in options[1:]]:
        raise ValueError(f"{where} has {options[0]['text']!r} as both right and wrong.")
    # A fixed shuffle: the right option has no favourite place, and every build gives the same page.
    options.sort(key=lambda option: sha256(f"{prompt}{option['text']}".encode()).digest())
    return {"prompt": prompt, "options": options}
