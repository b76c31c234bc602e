"""Checkers for lab 1, capacity and validation. They hold reference values, and no solution."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier

from svmcourse.datasets import load_mnist
from svmcourse.exercises import Exercise, JudgedExercise, ValueExercise, is_unfinished

_BASELINE, _TARGET = 74, 60


def _facts(odd: int = 1010, error: float = 0.498, blank: int = 153) -> dict[str, float]:
    return {"odd": odd, "majority error": error, "blank pixels": blank}


_TRAINING = np.array([0.27, 0.24, 0.13, 0.08, 0.045, 0.005, 0.0])
_VALIDATION = np.array([0.329, 0.283, 0.181, 0.153, 0.174, 0.19, 0.208])


def _by_capacity(training: Any = _TRAINING, validation: Any = _VALIDATION) -> dict[str, Any]:
    return {"training": training, "validation": validation}


_SMALL, _LARGE = np.array([0.181, 0.158, 0.161, 0.157]), np.array([0.208, 0.158, 0.137, 0.124])


def _by_size(small: Any, large: Any) -> dict[str, Any]:
    return {"k = 4": small, "k = 12": large}


def _interval(centre: float = 0.124, reach: float = 0.04295, needed: int = 18445) -> dict[str, Any]:
    return {"low": centre - reach, "high": centre + reach, "digits needed": needed}


def _vc(bounds: list[float], dimensions: tuple[int, int] = (17, 145)) -> dict[str, Any]:
    return {"dimensions": list(dimensions), "bounds": bounds}


def _stump(rules: int, error: float, bound: float) -> dict[str, float]:
    return {"rules": rules, "training error": error, "bound": bound}


def _shortcut(gaps: list[float], refuted: list[int]) -> dict[str, Any]:
    return {"mean gaps": gaps, "refuted": refuted}


_FOLDED = [0.25, 0.185, 0.16, 0.165, 0.13, 0.17, 0.35]


def _penalised(folded: list[float] = _FOLDED, validation: float = 0.145) -> dict[str, Any]:
    return {"cross-validation": folded, "validation": validation}


@cache
def _digits() -> tuple[Any, Any]:
    """The lab's order: 2,000 rows for training, 1,000 for validation, then the test set."""
    mnist, order = load_mnist(), np.random.RandomState(0).permutation(5000)
    return mnist.data[order], np.where(mnist.target[order] % 2, 1, -1)


def _beats_the_baseline(learner: Any) -> str | None:
    X, y = _digits()
    if not (hasattr(learner, "fit") or callable(learner)):
        return "Pass the function learn itself, without calling it, or an unfitted pipeline."
    learn = clone(learner).fit if hasattr(learner, "fit") else learner
    model = learn(X[:2000] / 255, y[:2000].copy())
    if is_unfinished(model):
        raise NotImplementedError
    if not hasattr(model, "predict"):
        return "Your function must return the fitted model, which has a method predict."
    predicted = np.asarray(model.predict(X[3000:] / 255))
    if predicted.shape != (2000,) or not np.isin(predicted, (-1, 1)).all():
        return "predict must give a label, −1 or +1, for each row. Of a regression, take the sign."
    errors = np.sum(predicted != y[3000:])
    print(f"{errors} errors on the 2,000 test digits, a rate of {errors / 2000:.4f}.")
    if errors <= _TARGET:
        return None
    if errors > 230:
        advice = "A half-space does as well as that. Try other features, or another learner."
    elif errors > _BASELINE:
        advice = "Tune the features and the hyperparameters on the validation set."
    else:
        advice = "That is too close to the baseline to count as better."
    return f"The baseline makes {_BASELINE} errors, and the target is at most {_TARGET}. {advice}"


EXERCISES: dict[str, Exercise] = {
    "lab1-explore": ValueExercise(
        _facts(),
        rtol=1e-3,
        labels=["Odd training digits", "Validation error of the majority rule", "Blank pixels"],
        mistakes=[
            (_facts(error=0.495), "That is the rule's training error. Measure it on y_val."),
            (_facts(error=0.502), "That is the rule's accuracy. Count where it is wrong."),
            (_facts(odd=990), "Those are the even digits. The odd ones have the label +1."),
            (_facts(blank=0), "No image is blank. Look down the columns, with axis=0."),
        ],
        hint="Use the training set for both counts, and the validation set for the error.",
        hints=[
            "A row of X_train is an image and a column is a pixel. To draw rows, reshape them to "
            "(-1, 28, 28).",
            "The mean of an array of booleans is the share that are true. A pixel is blank if the "
            "maximum of its column is 0.",
        ],
    ),
    "lab1-validation-curve": ValueExercise(
        _by_capacity(),
        atol=0.006,
        points=2,
        labels=["Training errors", "Validation errors"],
        mistakes=[
            (
                _by_capacity(1 - _TRAINING, 1 - _VALIDATION),
                "Those are accuracies, which is what score returns. The error is 1 minus that.",
            ),
            (
                _by_capacity(
                    [0.3345, 0.279, 0.167, 0.139, 0.1225, 0.105, 0.107],
                    [0.329, 0.268, 0.157, 0.143, 0.124, 0.123, 0.124],
                ),
                "You fitted all 2,000 digits. Fit the first 200.",
            ),
            (
                _by_capacity(training=[0.3395, 0.277, 0.1675, 0.166, 0.1585, 0.1835, 0.204]),
                "The training error is measured on the 200 digits that were fitted, not on all "
                "2,000.",
            ),
        ],
        hint="Fit once for each k, and measure that one fit on its own 200 digits and on X_val.",
        hints=[
            "The cell above fits one classifier. Do the same in a loop over ks.",
            "The error of h on (X, y) is np.mean(h.predict(X) != y). Write a function that fits "
            "some rows and returns both errors: the next exercises can use it too.",
        ],
    ),
    "lab1-learning-curves": ValueExercise(
        _by_size(_SMALL, _LARGE),
        atol=0.002,
        points=2,
        labels=["Validation errors at k = 4", "Validation errors at k = 12"],
        mistakes=[
            (
                _by_size([0.13, 0.1625, 0.1612, 0.167], [0.0, 0.0675, 0.0763, 0.107]),
                "Those are the training errors. Plot them, but give the validation errors.",
            ),
            (
                _by_size(1 - _SMALL, 1 - _LARGE),
                "Those are accuracies, which is what score returns. The error is 1 minus that.",
            ),
            (
                _by_size([0.157] * 4, [0.124] * 4),
                "Every fit used all 2,000 digits. Fit the first m.",
            ),
        ],
        hint="Fit the first m training digits, and measure on all 1,000 validation digits.",
        hints=[
            "Only the training sample grows. The validation set stays the same.",
            "For each k and m, fit half_space(k) to X_train[:m] and y_train[:m]. For the plot, "
            "ax = draw.panels(1)[0] gives Matplotlib axes.",
        ],
    ),
    "lab1-interval": ValueExercise(
        _interval(),
        atol=0.001,
        labels=["Lower end", "Upper end", "Validation digits needed"],
        mistakes=[
            (
                _interval(reach=0.0387, needed=14979),
                "That is the one-sided bound. An interval can fail on either side, so each gets "
                "δ/2.",
            ),
            (
                _interval(reach=0.03037),
                "The error is an average over the 1,000 validation digits, not the 2,000 fitted.",
            ),
            (_interval(centre=0.107), "Centre it on the validation error, not the training error."),
            (_interval(needed=18444), "Round the number of digits up: one fewer is not enough."),
        ],
        hint="Make the two tails of Hoeffding's inequality add up to δ, and solve for ε, or for n.",
        hints=[
            "Over how many examples is the validation error an average? In how many directions "
            "can it miss the risk?",
            "Solve 2 exp(−2nε²) = δ for ε with n = 1,000, and then for n with ε = 0.01.",
        ],
    ),
    "lab1-vc-bound": ValueExercise(
        _vc([0.5075, 0.8593]),
        atol=0.001,
        points=2,
        labels=["VC dimensions", "Bounds on the risk"],
        mistakes=[
            (_vc([0.4998, 0.8575], (16, 144)), "The offset adds 1 to the VC dimension."),
            (_vc([0.3405, 0.7523]), "That is ε alone. The bound adds the training error."),
            (_vc([0.4975, 0.8763]), "The bound adds ε to the training error, not the validation."),
            (
                _vc([0.8429, 1.6949]),
                "That is the first form of the theorem. In vc_bound, the second is "
                'form="rademacher".',
            ),
        ],
        hint="A class has k² features. Use m = 2,000, natural logarithms and the training error.",
        hints=[
            "Theorem 3.3 gives the VC dimension of half-spaces from the number of features.",
            "ε = √(2v ln(em/v)/m) + √(ln(1/δ)/(2m)). Add the error on the 2,000 fitted digits.",
        ],
    ),
    "lab1-stump": ValueExercise(
        _stump(1568, 0.2525, 0.3034),
        atol=0.001,
        points=2,
        labels=["Number of rules", "Least training error", "Bound on the risk"],
        mistakes=[
            (_stump(784, 0.2525, 0.3016), "Each pixel gives two rules, one for each s."),
            (
                _stump(1262, 0.2525, 0.3029),
                "You left out the blank pixels, which only the sample told you of. The class must "
                "be fixed before it.",
            ),
            (_stump(1568, 0.336, 0.3869), "You searched only s = +1. Ink can also mean even."),
            (
                _stump(1568, 0.2525, 0.2577),
                "That is the realizable bound, which needs a training error of 0.",
            ),
            (_stump(1568, 0.2525, 0.0509), "That is ε alone. The bound adds the training error."),
        ],
        hint="Count every pair of a pixel and a sign, and take the least error among them all.",
        hints=[
            "A rule is a choice of j and s. Changing s turns an error e into 1 − e.",
            "np.where(X_train > 0, 1, -1) holds in each column the predictions of a rule with "
            "s = +1. Compare it with y_train[:, None].",
            "ε = √((ln|H| + ln(1/δ))/(2m)), with m = 2,000.",
        ],
    ),
    "lab1-shortcut": ValueExercise(
        _shortcut([0.007, 0.2185], [0, 10]),
        atol=0.005,
        points=2,
        labels=["Mean gaps", "Samples that refute the shortcut"],
        mistakes=[
            (
                _shortcut([-0.007, -0.2185], [0, 10]),
                "The gap is the validation error minus the training error.",
            ),
            (
                _shortcut([0.007, 0.2185], [10, 0]),
                "You counted the samples on which the shortcut survives.",
            ),
            (
                _shortcut([0.059, 0.208], [0, 10]),
                "Those are the gaps of the first sample. Fit each of the ten, and average.",
            ),
        ],
        hint=(
            "The shortcut's bound has m = 200 and is one-sided. The interval has 1,000 digits and "
            "is two-sided."
        ),
        hints=[
            "np.split(np.arange(2000), 10) gives the rows of the samples. Each fit has its own "
            "training error, on its own 200 rows.",
            "A sample refutes the shortcut if its training error plus √(ln(1/δ)/400) is less than "
            "its validation error minus √(ln(2/δ)/2000).",
        ],
    ),
    "lab1-penalty": ValueExercise(
        _penalised(),
        atol=0.006,
        labels=["Cross-validation errors", "Validation error of the choice"],
        mistakes=[
            (
                _penalised([0.235, 0.18, 0.17, 0.17, 0.13, 0.17, 0.32]),
                "In scikit-learn, cv=5 deals the folds by label. For consecutive ones, pass "
                "cv=KFold(5).",
            ),
            (
                _penalised([0.208, 0.182, 0.164, 0.145, 0.145, 0.173, 0.285]),
                "Those are errors on the validation set. The folds come from the 200 digits.",
            ),
            (
                _penalised(validation=0.13),
                "That is the least cross-validation error. Refit, and measure on the validation "
                "set.",
            ),
        ],
        hint="Each of the 200 digits is predicted once, by a fit to the 160 outside its fold.",
        hints=[
            "Exercise 4.5 does the same for a simpler learner.",
            "Loop over np.split(np.arange(200), 5), and get the other rows from np.delete. Or use "
            "cross_val_score and KFold, of sklearn.model_selection, which give accuracies.",
        ],
    ),
    "lab1-open": JudgedExercise(
        ...,
        judge=_beats_the_baseline,
        points=3,
        mistakes=[
            (RidgeClassifier(100), "Try other features"),
            (KNeighborsClassifier(1), "Tune the features"),
            (lambda X, y: y, "must return the fitted model"),
        ],
        hint="learn(X, y) returns a fitted model, whose predict takes rows of 784 pixels.",
        hints=[
            "The learning curves of half-spaces level off above 0.1, so they need other features. "
            "Nearest neighbours have no such limit, and need more examples.",
            "Chapter 4 fitted a curve with a linear model. Which features did it use? Or ask what "
            "small change to an image leaves its label as it is.",
            "Try ridge regression on radial basis functions centred on training digits, and tune "
            "their width. Or enlarge the training set with shifted copies, inside learn.",
        ],
        remark="In your conclusion, say how many times you checked.",
    ),
}
