"""A quiz over several chapters."""

from collections import Counter
from pathlib import Path

import pytest

from svmcourse._utils.words import speaking
from svmcourse.exercises import mixed_quiz, progress, quiz, quiz_file
from svmcourse.publish.scope.kept import full_course


def prompts(questions):
    return [question["prompt"] for question in questions]


def test_the_chapters_share_the_questions_and_each_is_named():
    before = progress().quizzes
    mixed = quiz([5, "06-hard-margin", 7, 5], count=9)
    assert Counter(question["source"] for question in mixed.questions) == {
        "Chapter 5. The perceptron": 3,
        "Chapter 6. The maximum-margin hyperplane": 3,
        "Chapter 7. Duality and support vectors": 3,
    }
    every = [
        question for number in (5, 6, 7) for question in mixed_quiz([quiz_file(number)]).questions
    ]
    assert sorted(prompts(one["question"] for one in mixed.pool)) == sorted(prompts(every))
    assert progress().quizzes == before


def test_each_call_draws_afresh_unless_it_has_a_seed():
    first, second = (prompts(quiz(range(5, 9), count=20).questions) for _ in range(2))
    assert first != second
    files = [quiz_file(5), quiz_file(6)]
    assert mixed_quiz(files, seed=3).questions == mixed_quiz(files, seed=3).questions


def test_each_quiz_has_its_chapters_title():
    for number, chapter in full_course().items():
        assert quiz_file(number).read_text("utf-8").startswith(f'title = "{chapter.title}"\n')


def test_a_quiz_without_a_title_has_its_number_or_name(tmp_path):
    question = '[[question]]\nprompt = "How many?"\nnumber = [4, "Count them."]'
    files = [Path(tmp_path, name) for name in ("20-mine.quiz.toml", "extra.quiz.toml")]
    for file in files:
        file.write_text(question)
    with speaking("fr"):
        mixed = mixed_quiz(files)
    assert {question["source"] for question in mixed.questions} == {"Chapitre 20", "extra"}
    assert mixed.pool == []


@pytest.mark.parametrize(
    ("source", "count", "message"),
    [
        ([], None, "at least one chapter"),
        ([6], 0, "and not 0"),
        ([6], "ten", "and not 'ten'"),
        (6, 3, "list the chapters"),
        ([6, 99], 3, "no quiz named '99'"),
    ],
)
def test_a_mistake_is_named(source, count, message):
    with pytest.raises(ValueError, match=message):
        quiz(source, count=count)
