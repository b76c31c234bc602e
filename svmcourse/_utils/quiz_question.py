"""What a question of a quiz holds, whether it comes from a file or from Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .quiz_html import as_html
from .quiz_numbers import precision, ranges, value_of
from .quiz_pictures import data_uri
from .words import tr


def _field(record: Any, key: str, kind: type, where: str) -> Any:
    value = record.get(key) if isinstance(record, Mapping) else None
    if not isinstance(value, kind) or (isinstance(value, str) and not value.strip()):
        wanted = {str: "some text", bool: "True or False"}.get(kind, "a list")
        raise ValueError(f"{where} needs {key!r}, as {wanted}; got {value!r}.")
    return value


def _check_numbers(question: Mapping[str, Any]) -> None:
    options = question["options"]
    (right,) = (n for n, option in enumerate(options) if option["correct"])
    low, high = ranges(question)[right]
    for option in options:
        if not option["correct"] and low <= value_of(option["text"]) <= high:
            raise ValueError(
                f"the wrong value {option['text']} would count as {options[right]['text']}. "
                "Give a smaller tolerance."
            )


def _check_texts(question: Mapping[str, Any]) -> None:
    texts = [("the prompt", question["prompt"])]
    for option in question["options"]:
        texts.append(("an option", option["text"]))
        texts.append((f'the explanation of "{option["text"]}"', option["why"]))
    for name, text in texts:
        try:
            as_html(text)
        except ValueError as error:
            raise ValueError(f"{name} {error}") from None


def checked(given: Any, where: str) -> dict[str, Any]:
    """A question with only the keys that apply to it. ``where`` opens each ValueError."""
    question = {"prompt": _field(given, "prompt", str, where)}
    question["options"] = [
        {
            key: _field(option, key, kind, f"{where}, option {n},")
            for key, kind in [("text", str), ("correct", bool), ("why", str)]
        }
        for n, option in enumerate(_field(given, "options", Sequence, where), 1)
    ]
    right = sum(option["correct"] for option in question["options"])
    if given.get("numeric"):
        question["numeric"] = True
        if "tolerance" in given:
            question["tolerance"] = str(given["tolerance"])
        if right != 1:
            raise ValueError(f"{where} needs exactly one right number; it has {right}.")
    elif len(question["options"]) < 2:
        raise ValueError(f"{where} needs at least two options.")
    elif not right:
        raise ValueError(f"{where} needs a right option; it has 0.")
    elif right > 1 or given.get("several"):
        question["several"] = True
    if "source" in given:
        question["source"] = _field(given, "source", str, where)
    if "picture" in given:
        question |= {"picture": str(given["picture"]), "alt": _field(given, "alt", str, where)}
    try:
        _check_texts(question)
        if "numeric" in question:
            _check_numbers(question)
        if not question.get("picture", "data:image/").startswith("data:image/"):
            question["picture"] = data_uri(Path(question["picture"]))
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None
    return question


def hint(question: Mapping[str, Any]) -> str:
    """How to answer, unless that is to choose one option."""
    if question.get("numeric"):
        return precision(question)
    return tr("Choose all that are right.") if question.get("several") else ""


def is_right(question: Mapping[str, Any], answer: Any) -> bool:
    """Whether a number, the index of an option or a list of such indices is the right answer."""
    right = [n for n, option in enumerate(question["options"]) if option["correct"]]
    if question.get("numeric"):
        low, high = ranges(question)[right[0]]
        return bool(low <= answer <= high)
    return sorted(answer if isinstance(answer, list) else [answer]) == right
