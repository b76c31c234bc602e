"""Lab 3's checkers catch real leaks, and accept other mends than the notebook's."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GroupKFold,
    KFold,
    LeaveOneOut,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils import resample

CHECKS = Path(__file__).parents[2] / "labs" / "lab3-leak.checks.py"
EXERCISES = runpy.run_path(str(CHECKS), run_name="svmcourse.lab")["EXERCISES"]
FOLDS = KFold(5, shuffle=True, random_state=1)


def method(C, gamma, **options):
    return make_pipeline(StandardScaler(), SelectKBest(k=6), SVC(C=C, gamma=gamma, **options))


def scored(model, X, y, cv=FOLDS, **options):
    return cross_val_score(model, X, y, cv=cv, scoring="balanced_accuracy", **options).mean()


def oversampled(y):
    common, rare = np.flatnonzero(y == -1), np.flatnonzero(y == 1)
    return np.r_[common, resample(rare, n_samples=len(common), random_state=0)]


def undersampled(y):
    common, rare = np.flatnonzero(y == -1), np.flatnonzero(y == 1)
    return np.r_[rare, resample(common, n_samples=len(rare), replace=False, random_state=0)]


def inside_the_folds(sample):
    def score(X, y, C, gamma):
        splits = [(rest[sample(y[rest])], held_out) for rest, held_out in FOLDS.split(X)]
        return scored(method(C, gamma), X, y, splits)

    return score


def copies_kept_together(X, y, C, gamma):
    rows = oversampled(y)
    return scored(method(C, gamma), X[rows], y[rows], GroupKFold(5), groups=rows)


def weighted_and_pooled(X, y, C, gamma):
    model = method(C, gamma, class_weight="balanced")
    return balanced_accuracy_score(y, cross_val_predict(model, X, y, cv=StratifiedKFold(3)))


def copied_before_the_split(X, y, C, gamma):
    return scored(method(C, gamma), X[oversampled(y)], y[oversampled(y)])


def selected_before_the_split(X, y, C, gamma):
    return weighted_and_pooled(SelectKBest(k=6).fit_transform(X, y), y, C, gamma)


def unscaled(X, y, C, gamma):
    return scored(method(C, gamma, class_weight="balanced")[1:], X, y)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (inside_the_folds(oversampled), "Correct"),
        (inside_the_folds(undersampled), "Correct"),
        (copies_kept_together, "Correct"),
        (weighted_and_pooled, "Correct"),
        (copied_before_the_split, "copies in the training part"),
        (selected_before_the_split, "chosen with the held-out labels"),
        (unscaled, "Standardise"),
        (lambda X, y, C, gamma: weighted_and_pooled(X, y, 1, 0.1), "the C and gamma"),
        (lambda X, y, C, gamma: ..., "Not answered"),
    ],
)
def test_the_controls_tell_a_mend_from_a_fault(function, said):
    assert said in repr(EXERCISES["lab3-mend"].check(function))


def nested(cv, in_place=True, swapped=False):
    def predictions(tune, X, y):
        splits = list(cv.split(X, y))
        parts = [tune(X[b if swapped else a], y[b if swapped else a]) for a, b in splits]
        if swapped:
            return np.where(X[:, 0] < 30, parts[-1].predict(X), parts[0].predict(X))
        found = np.concatenate([h.predict(X[b]) for h, (_, b) in zip(parts, splits, strict=True)])
        order = np.argsort(np.concatenate([b for _, b in splits]))
        return list(found[order] if in_place else found)

    return predictions


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (nested(StratifiedKFold(2)), "Correct"),
        (nested(LeaveOneOut()), "Correct"),
        (nested(FOLDS, in_place=False), "order of the folds"),
        (nested(KFold(5), swapped=True), "gets the held-out fold"),
        (lambda tune, X, y: y, "never calls"),
        (lambda tune, X, y: 0.8, "not a score"),
        (lambda tune, X, y: ..., "Not answered"),
    ],
)
def test_nesting_is_judged_on_any_outer_folds(function, said):
    assert said in repr(EXERCISES["lab3-nested"].check(function))


def test_the_baseline_has_the_stated_score_and_does_not_pass(capsys):
    baseline = LogisticRegression(C=0.1, class_weight="balanced", max_iter=1000)
    assert "The baseline scores 0.88" in EXERCISES["lab3-open"].check(baseline).message
    assert round(float(capsys.readouterr().out.split()[2]), 2) == 0.88


def test_nearest_neighbours_with_a_low_threshold_pass_the_open_part():
    learner = FixedThresholdClassifier(KNeighborsClassifier(5), threshold=0.1)
    assert EXERCISES["lab3-open"].check(learner)
