"""Verdicts and general diagnoses in French."""

import numpy as np
import pytest

from svmcourse._utils.words import VARIABLE
from svmcourse.exercises import Feedback, FunctionExercise, Progress, ValueExercise, set_language


@pytest.fixture(autouse=True)
def french(monkeypatch):
    monkeypatch.setenv(VARIABLE, "en")
    set_language("fr")


def said(shown):
    return repr(shown).replace("\xa0", " ").replace("’", "'")


@pytest.mark.parametrize(
    ("solution", "answer", "verdict"),
    [
        (1.5, 1.5, "✓ C'est juste."),
        (1.5, ..., "○ Pas encore de réponse. Remplacez chaque ... par votre réponse"),
        (1.5, 3.0, "✗ Pas encore. Votre réponse vaut le double de la valeur attendue :"),
        ((1.5, 7.0), (1.5, "a"), "L'élément 2 sur 2 doit être un nombre."),
        (np.ones(3), [1, 1], "est de forme (2,), alors que la forme attendue est (3,)."),
        ({"a", "c"}, "a et c", "✓"),
        ({"e", "t"}, "et", "✓"),
        ({"a", "c"}, "a, b et d", "contient 2 élément(s) en trop, et il en manque 1."),
    ],
)
def test_a_value_is_judged_in_french(solution, answer, verdict):
    assert verdict in said(ValueExercise(solution).check(answer))


def test_the_hint_comes_only_when_no_cause_is_named():
    exercise = ValueExercise(1.5, hint="Draw it.")
    assert said(exercise.check(8.0)).endswith("Conseil général : Draw it.")
    assert "Draw it." not in said(exercise.check(-1.5))


def test_a_crash_is_placed_in_french():
    def answer(x):
        return x / 0

    verdict = FunctionExercise(abs, cases=lambda: [(1,)]).check(answer)
    assert said(verdict).endswith(
        "Pour l'entrée 1, votre fonction a levé l'exception ZeroDivisionError: division by zero, "
        "à la ligne « return x / 0 »."
    )


def test_progress_is_french_and_the_status_is_not():
    verdict = ValueExercise(1).check(1)
    assert verdict.status == "correct"
    assert said(Progress({"a": verdict})) == "Réponses justes : 1 sur 1\na : juste"


def test_an_unknown_language_changes_nothing():
    with pytest.raises(ValueError, match=r'"de"\. Write one of: en, fr'):
        set_language("de")
    assert said(Feedback("wrong")) == "✗ Pas encore."
