"""A quiz as text, for the formats in which it cannot answer back."""

import json
import re
from typing import NamedTuple


class Question(NamedTuple):
    """A prompt, its options with their letters, and the right letter with its reason."""

    prompt: str
    options: list[str]
    answer: str


def quiz_questions(html: str) -> list[Question]:
    """The questions in a widget's HTML; none if it is not a quiz."""
    stored = re.search(r'<script type="application/json">(\{"state":.*?)</script>', html, re.DOTALL)
    questions = []
    for question in json.loads(stored[1])["state"].get("questions", []) if stored else []:
        options = {chr(ord("A") + i): option for i, option in enumerate(question["options"])}
        lines = [f"{letter}. {option['text']}" for letter, option in options.items()]
        right = [f"{letter}. {o['why']}" for letter, o in options.items() if o["correct"]]
        questions.append(Question(question["prompt"], lines, " ".join(right)))
    return questions
