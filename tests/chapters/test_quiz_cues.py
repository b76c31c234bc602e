"""Someone who knows nothing of the subject, and goes by the look of the options, fails."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import mean

import pytest

from svmcourse.exercises import quiz_file, read_questions

NAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "chapters").glob("*.ipynb"))
ABSOLUTES = {"always", "never", "only", "all", "every", "any", "none", "nothing", "must", "cannot"}
HEDGES = {"may", "can", "might", "often", "usually", "about", "tends", "some", "probably", "need"}


def words(text):
    return re.findall(r"\w+", text.lower())


def overlap(text, other):
    ours, theirs = set(words(text)), set(words(other))
    return len(ours & theirs) / max(len(ours | theirs), 1)


#: Each gives a number to an option. The guesser takes the highest, or else the lowest.
CUES = {
    "length": lambda text, prompt, others: len(text),
    "unusual length": lambda text, prompt, others: abs(len(text) - mean(map(len, others))),
    "absolutes": lambda text, prompt, others: bool(ABSOLUTES & set(words(text))),
    "hedges": lambda text, prompt, others: bool(HEDGES & set(words(text))),
    "a reason": lambda text, prompt, others: bool(re.search("because|since|:", text)),
    "echo of the prompt": lambda text, prompt, others: len({*words(text)} & {*words(prompt)}),
    "likeness to the others": lambda text, prompt, others: sum(overlap(text, o) for o in others),
}


def with_options(name):
    return [question for question in read_questions(quiz_file(name)) if "numeric" not in question]


def chance_of_guessing(question, cue, pick):
    """The guesser is told how many options are right."""
    texts = [option["text"] for option in question["options"]]
    values = [
        round(CUES[cue](text, question["prompt"], [t for t in texts if t != text]), 9)
        for text in texts
    ]
    right = tuple(n for n, option in enumerate(question["options"]) if option["correct"])
    guesses = combinations(range(len(texts)), len(right))
    totals = {guess: round(sum(values[n] for n in guess), 9) for guess in guesses}
    return mean(guess == right for guess, total in totals.items() if total == pick(totals.values()))


def marks(questions):
    """The expected share of right answers, for each way of guessing."""
    return {
        f"{pick.__name__} {cue}": mean(chance_of_guessing(q, cue, pick) for q in questions)
        for cue in CUES
        for pick in (max, min)
    }


@pytest.mark.parametrize("name", NAMES)
def test_no_cue_earns_half_the_marks_of_a_quiz(name):
    questions = with_options(name)
    assert len(questions) >= 5 and all(len(q["options"]) == 4 for q in questions)
    assert not {way: mark for way, mark in marks(questions).items() if mark >= 0.5}


def test_over_the_whole_book_no_cue_is_much_better_than_chance():
    questions = [question for name in NAMES for question in with_options(name)]
    assert not {way: mark for way, mark in marks(questions).items() if mark > 1 / 3}


def test_no_opening_word_gives_the_answer_away():
    options = [option for name in NAMES for q in with_options(name) for option in q["options"]]
    used = Counter(option["text"].split()[0].strip(",.:") for option in options)
    right = Counter(o["text"].split()[0].strip(",.:") for o in options if o["correct"])
    assert not {word for word, count in used.items() if count >= 4 and right[word] > count / 2}
