"""Checkers for lab 3, a score too good to be true. They run controls, and hold no solution."""

from __future__ import annotations

from functools import cache, partial
from numbers import Real
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmcourse import SVC
from svmcourse.datasets import load_mnist
from svmcourse.exercises import Exercise, JudgedExercise, ValueExercise, is_unfinished

_BASELINE, _TARGET = 0.88, 0.93
_CALLED = "Pass the function itself, without calling it: its name and no brackets."


def _finished(result: Any) -> Any:
    if is_unfinished(result):
        raise NotImplementedError
    return result


def _facts(positives: int = 90, accuracy: float = 0.7964, balanced: float = 0.5) -> dict[str, Any]:
    return {"positives": positives, "accuracy": accuracy, "balanced accuracy": balanced}


def _baseline(balanced: float, precision: float) -> dict[str, float]:
    return {"balanced accuracy": balanced, "precision": precision}


def _without(a: float, b: float, c: float) -> dict[str, float]:
    return {"a": a, "b": b, "c": c}


def _comparison(best: float = 0.829, nested: float = 0.8117, beats: bool = False) -> dict[str, Any]:
    return {"best cell": best, "nested": nested, "beats the baseline": beats}


@cache
def _patients() -> tuple[Any, Any]:
    X, outcome = load_diabetes(return_X_y=True, scaled=False)
    return X, np.where(outcome > 230, 1, -1)


def _passes_the_controls(function: Any) -> str | None:
    """Each limit lies between what sound methods score and what the fault scores, on any folds."""
    if not callable(function):
        return _CALLED
    X, y = _patients()
    rng = np.random.RandomState(0)

    def score(X: Any, y: Any, gamma: float) -> Any:
        return _finished(function(X.copy(), y.copy(), 1.0, gamma))

    shuffled = score(X, rng.permutation(y), 100.0)
    if not isinstance(shuffled, Real) or not 0.3 < float(shuffled) <= 1:
        return "Return one number, the balanced accuracy over all the folds, as a fraction of 1."
    if float(shuffled) > 0.87:
        return (
            f"On shuffled labels, with γ = 100, your function reports {shuffled:.2f}. The "
            "held-out rows still have copies in the training part."
        )
    if float(shuffled) > 0.65:
        return (
            f"On shuffled labels your function reports {shuffled:.2f}, about what always "
            "predicting −1 earns in plain accuracy. Is your score the balanced accuracy?"
        )
    if (narrow := score(X, y, 100.0)) > 0.65:
        return (
            f"With γ = 100 your function reports {narrow:.2f}, though so narrow a kernel cannot "
            "generalise. Does your SVM get the C and gamma that are passed in?"
        )
    # Other units change nothing for a method that standardises.
    if (real := score(1000 * X, y, 0.01)) < 0.58:
        return (
            f"With the measurements in other units, your function reports {real:.2f}. Standardise "
            "them, and apply the training part's scaling to the held-out rows."
        )
    if real < 0.74:
        return (
            f"At C = 1 and γ = 0.01 your function reports {real:.2f}, where about 0.8 is possible. "
            "The SVM is neglecting the rare class: give the classes the same weight in training."
        )
    labels = rng.permutation(np.repeat([1, -1], [40, 60]))
    if (noise := np.mean([score(rng.normal(size=(100, 3000)), labels, 0.1) for _ in "ab"])) > 0.67:
        return (
            f"On 3,000 columns of pure noise your function reports {noise:.2f}. The columns are "
            "being chosen with the held-out labels: choose them inside each fold."
        )
    return None


def _unweighted(X: Any, y: Any, C: float, gamma: float, scoring: str = "balanced_accuracy") -> Any:
    model = make_pipeline(StandardScaler(), SVC(C=C, gamma=gamma))
    return cross_val_score(model, X, y, scoring=scoring).mean()


class _Witness(ClassifierMixin, BaseEstimator):
    """Stands for a tuned model, on a table whose first column numbers the rows.

    It predicts 2 for a row that was fitted, 3 for one that only the search saw, and otherwise a
    label that depends on the row's number.
    """

    def __init__(self, searched: tuple[float, ...] = ()) -> None:
        self.searched = searched

    def fit(self, X: Any, y: Any) -> _Witness:
        self.fitted_, self.classes_ = np.asarray(X)[:, 0], np.unique(y)
        return self

    def predict(self, X: Any) -> Any:
        rows = np.asarray(X)[:, 0]
        seen = [np.isin(rows, self.fitted_), np.isin(rows, self.searched)]
        return np.select(seen, [2, 3], np.where(np.sin(rows**2) > 0, 1, -1))


def _is_nested(function: Any) -> str | None:
    if not callable(function):
        return _CALLED
    X, y = np.c_[np.arange(60.0), np.ones(60)], np.tile([1, -1, -1], 20)
    searches = []

    def tune(X: Any, y: Any) -> _Witness:
        searches.append(len(y))
        return _Witness(tuple(np.asarray(X)[:, 0])).fit(X, y)

    predicted = np.asarray(_finished(function(tune, X.copy(), y.copy())))
    expected = _Witness().fit(X[:0], y).predict(X)
    if predicted.shape != y.shape:
        return "Return one prediction for each row of X, in one array, and not a score."
    if not searches:
        return "Your function never calls the tune that it is given."
    if np.any(predicted == 2):
        return "Some rows are predicted by a model that was fitted to them."
    if np.any(predicted == 3):
        return (
            "The model is refitted in each fold, but it was chosen with the held-out rows. Call "
            "tune afresh on each training part."
        )
    if min(searches) < len(y) / 2:
        return "tune gets the held-out fold. It should get all the other rows."
    if np.array_equal(predicted, expected):
        return None
    if np.array_equal(np.sort(predicted), np.sort(expected)):
        return "The predictions are in the order of the folds. Put each in the place of its row."
    return "Some entries are not the label that the model of their fold predicts."


@cache
def _digits() -> tuple[Any, Any]:
    """The lab's order: 1,000 rows for the student, then the test set."""
    mnist, order = load_mnist(), np.random.RandomState(3).permutation(5000)
    return mnist.data[order], np.where(mnist.target[order] == 8, 1, -1)


def _beats_the_baseline(learner: Any) -> str | None:
    X, y = _digits()
    if not (hasattr(learner, "fit") or callable(learner)):
        return _CALLED
    learn = clone(learner).fit if hasattr(learner, "fit") else learner
    model = _finished(learn(X[:1000] / 255, y[:1000].copy()))
    if not hasattr(model, "predict"):
        return "Your function must return the fitted model, which has a method predict."
    predicted, y = np.asarray(model.predict(X[1000:] / 255)), y[1000:]
    if predicted.shape != y.shape or not np.isin(predicted, (-1, 1)).all():
        return "predict must give a label, −1 or +1, for each row."
    score = balanced_accuracy_score(y, predicted)
    print(f"Balanced accuracy {score:.4f} on the 4,000 test images.")
    if score >= _TARGET:
        return None
    missed, false_alarms = (np.mean(predicted[y == label] != label) for label in (1, -1))
    if missed > 4 * false_alarms:
        advice = "Your model misses the eights far more often than the others. Both count equally."
    else:
        advice = "Compare kernels and their parameters by cross-validation."
    return f"The baseline scores {_BASELINE}, and the target is {_TARGET}. {advice}"


EXERCISES: dict[str, Exercise] = {
    "lab3-explore": ValueExercise(
        _facts(),
        labels=["Positive patients", "Accuracy", "Balanced accuracy"],
        mistakes=[
            (_facts(balanced=0.7964), "Balanced accuracy weights the two classes equally."),
            (_facts(balanced=0.0), "The recall on the positives is 0. Average it with the other."),
            (_facts(accuracy=0.2036), "That is the error. The rule is right on every negative."),
        ],
        hint="Work out the rule's recall on each class.",
        hints=[
            "On which patients is the rule right?",
            "The recall on a class is the share of its members that get their own label.",
        ],
    ),
    "lab3-baseline": ValueExercise(
        _baseline(0.8131, 0.5362),
        atol=0.005,
        labels=["Balanced accuracy", "Precision"],
        mistakes=[
            (_baseline(0.7457, 0.7088), 'Those are the scores without class_weight="balanced".'),
            (_baseline(0.7991, 0.5094), "Those come from other folds. Pass cv=folds, not cv=5."),
            (
                _baseline(0.8131, 0.8123),
                "That is the recall or the accuracy. Precision is the share of the predicted "
                "positives that are right.",
            ),
        ],
        hint="Cross-validate the pipeline on X and y themselves, with cv=folds.",
        hints=[
            "Chapter 13 builds a pipeline with make_pipeline, of sklearn.pipeline.",
            "cross_val_score, of sklearn.model_selection, takes cv and scoring, and returns a "
            "score for each fold.",
        ],
    ),
    "lab3-control": ValueExercise(
        {"expected": 0.5, "reported": 0.979},
        atol=0.03,
        points=2,
        labels=["Score to expect", "Score that the study reports"],
        mistakes=[
            *(
                (
                    {"expected": 0.5, "reported": reported},
                    "That is what comes of shuffling after prepare. A control must go through "
                    "every step: shuffle y first.",
                )
                for reported in (0.5, 0.55)
            ),
            (
                {"expected": 0.796, "reported": 0.979},
                "0.796 is the plain accuracy of always predicting −1. The score here is balanced.",
            ),
        ],
        hint="Shuffle y and not X, and pass both through prepare and then search.",
        hints=[
            "Suppose that a classifier predicts +1 for a share q of the patients, whatever their "
            "labels. What are its two recalls?",
            "np.random.default_rng().permutation(y) is a shuffled copy of y. Use it in place of y "
            "in the line that made the report.",
        ],
    ),
    "lab3-ablation": ValueExercise(
        _without(0.979, 0.979, 0.53),
        atol=0.06,
        points=2,
        labels=["Score without (a)", "Score without (b)", "Score without (c)"],
        mistakes=[
            (_without(0.979, 0.979, 0.72), "Those are scores on the real labels. Shuffle them."),
            (
                _without(0.979, 0.979, 0.979),
                "Nothing has changed. Is your copy called, and does it return what it computed?",
            ),
            (
                _without(0.53, 0.53, 0.53),
                "Shuffle the labels before they are prepared, and leave out only one step at a "
                "time.",
            ),
        ],
        hint="Each run keeps two of the three steps, and starts from X and shuffled labels.",
        hints=[
            "Give your copy of prepare another argument, which names the step to skip.",
            "Steps (a) and (b) are one line each. Without (c), return X and y as they then are.",
        ],
    ),
    "lab3-gram": ValueExercise(
        {"positive": 0.96, "negative": 0.0},
        atol=0.01,
        labels=["Share of the positive rows", "Share of the negative rows"],
        mistakes=[
            (
                {"positive": 1.0, "negative": 1.0},
                "Every row has the value 1 with itself. Compare it with the training rows only.",
            ),
            (
                {"positive": 0.0, "negative": 0.0},
                "Use the table and the labels that prepare returns, and the largest value of each "
                "held-out row.",
            ),
            (
                {"positive": 0.48, "negative": 0.0},
                "Divide by the number of rows of the class, not of the whole table.",
            ),
        ],
        hint="Pool the five folds, so that each row of the prepared table has one value.",
        hints=[
            "folds.split(Z) yields the training rows and the held-out rows of each round.",
            "Gaussian(10)(A, B) has a row for each row of A, and a column for each row of B. Take "
            "its maximum along axis 1.",
        ],
    ),
    "lab3-mend": JudgedExercise(
        ...,
        judge=_passes_the_controls,
        points=3,
        mistakes=[
            (_unweighted, "neglecting the rare class"),
            (partial(_unweighted, scoring="accuracy"), "Is your score the balanced accuracy"),
            (lambda X, y, C, gamma: [0.5] * 5, "Return one number"),
        ],
        hint="honest_score(X, y, C, gamma) returns one number, for a table of any shape.",
        hints=[
            "Split first. Whatever is fitted or drawn at random may use the training part only.",
            "A pipeline is refitted in each fold, but it cannot add rows. How did the baseline "
            "give the classes the same weight?",
            "svmcourse.SVC takes class_weight too. Or loop over the folds yourself, and resample "
            "only the training rows.",
        ],
    ),
    "lab3-nested": JudgedExercise(
        ...,
        judge=_is_nested,
        points=2,
        mistakes=[
            (lambda tune, X, y: tune(X, y).predict(X), "a model that was fitted to them"),
            (
                lambda tune, X, y: cross_val_predict(tune(X, y), X, y),
                "it was chosen with the held-out rows",
            ),
        ],
        hint="tune(X, y) returns a fitted model. Return an array as long as y.",
        hints=[
            "With five outer folds, how many searches are run, and on which rows?",
            "Make an array like y. In each round of folds.split(X), fill its held-out places.",
        ],
    ),
    "lab3-kernels": ValueExercise(
        _comparison(),
        atol=0.008,
        labels=["Score of the best cell", "Nested score", "The SVM beats the baseline"],
        mistakes=[
            (
                _comparison(nested=0.829),
                "That score is the best cell's again. Repeat the search in each outer fold.",
            ),
            (
                _comparison(beats=True),
                "Compare the baseline with the nested score, not the best cell, and remember that "
                "both rest on 90 positives.",
            ),
        ],
        hint=(
            "Use folds for both the inner and the outer rounds, balanced class weights, all ten "
            "columns, and balanced accuracy."
        ),
        hints=[
            'In a pipeline from make_pipeline, the names are "svc__kernel" and "svc__C".',
            "tune runs grid_search, passes its best_params to set_params of a new pipeline, and "
            "fits that. sklearn.metrics has balanced_accuracy_score.",
            "One more positive patient found adds 1/180 to the score. How many patients is the "
            "difference from the baseline worth?",
        ],
    ),
    "lab3-open": JudgedExercise(
        ...,
        judge=_beats_the_baseline,
        points=3,
        mistakes=[
            (SVC(), "misses the eights"),
            (LogisticRegression(C=0.001, class_weight="balanced"), "Compare kernels"),
            (lambda X, y: y, "must return the fitted model"),
        ],
        hint="learn(X, y) returns a fitted model, whose predict takes rows of 784 pixels.",
        hints=[
            "Start from a Gaussian SVM and the median heuristic. Look at its cross-validated "
            "recall on each class.",
            "Class weights do little once the SVM separates its training set. Chapter 14 has "
            "another way to trade one kind of error for the other.",
            "Choose a threshold from held-out decision values. sklearn.model_selection has "
            "TunedThresholdClassifierCV and FixedThresholdClassifier.",
        ],
        remark="In your conclusion, compare that with your estimate, and count your checks.",
    ),
}
