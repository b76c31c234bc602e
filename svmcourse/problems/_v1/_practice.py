"""Problems on choosing a model and judging it."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import inf, log

import numpy as np
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from svmcourse.kernels import Gaussian

from .._content import Check, Problem, Step
from .._maths import added, by_point, signs, table, tex
from .._results import field, result, verdict
from .._stream import Stream
from .._verify import svm


def bandwidth(rng: Stream) -> Problem | None:
    plus, minus = rng.sample(range(2, 10), 2)
    if abs(plus - minus) < 2:
        return None
    m, unit, far = plus + minus, rng.choice((10, 100)), rng.integer(2, 3)
    b, fewer = Fraction(plus - minus, m), min(plus, minus)
    majority = 1 if b > 0 else -1

    def checks() -> Iterator[Check]:
        kernel, y = Gaussian(log(2)), np.repeat([1, -1], [plus, minus])
        yield "kernel value", 2.0 ** -(far**2), kernel([[0]], [[far]])
        X = unit * np.arange(m)[:, None]
        model = svm(X, y, C=inf, kernel=kernel)
        yield "alpha", [1 - b] * plus + [1 + b] * minus, model.alpha_
        yield "decision value far away", b, model.decision_function([[-unit]])
        left_out = [svm(np.delete(X, i, 0), np.delete(y, i), C=inf, kernel=kernel) for i in (0, -1)]
        yield "leave-one-out", [majority] * 2, [left_out[i].predict(X[[i]]) for i in (0, -1)]

    setting = (
        f"A sample has {plus} positive and {minus} negative points, any two at least 1 apart. We "
        r"use the Gaussian (RBF) kernel with $\gamma = \ln 2$, so that "
        r"$k(x, z) = 2^{-\|x - z\|^2}$. "
        f"By mistake, every coordinate is then multiplied by {unit}.",
    )
    steps = (
        Step(
            f"Two points were at distance {far}. Give their kernel value before and after the "
            r"mistake. Which $\gamma$ would undo the mistake?",
            f"Before, $2^{{-{far**2}}} = {tex(Fraction(1, 2**far**2))}$; after, "
            f"$2^{{-{tex((far * unit) ** 2)}}}$, which is 0 for any practical purpose. Squared "
            rf"distances grew by ${unit}^2$, so $\gamma = (\ln 2)/{tex(unit**2)}$ undoes it.",
            marks=2,
            result=result(
                field(
                    "Kernel value before the mistake",
                    Fraction(1, 2**far**2),
                    (Fraction(1, 2**far), "The exponent has the squared distance."),
                ),
                field(
                    "Number by which γ must be divided to undo it",
                    unit**2,
                    (unit, "γ multiplies the squared distance, which grew by the square of that."),
                ),
            ),
        ),
        Step(
            r"Take the Gram matrix to be the identity. Find $\alpha$ and $b$ for the hard-margin "
            "SVM.",
            r"Now $f(x_i) = \alpha_iy_i + b$. Suppose that every point is a support vector. Then "
            r"$f(x_i) = y_i$ gives $\alpha_i = 1 - y_ib$, and $\sum_i \alpha_iy_i = 0$ reads "
            f"${plus}(1 - b) = {minus}(1 + b)$. So $b = {tex(b)}$, with "
            rf"$\alpha_i = {tex(1 - b)}$ for positive points and ${tex(1 + b)}$ for negative ones. "
            "All are positive, so the KKT conditions hold.",
            marks=4,
            result=result(
                field(
                    "αᵢ of a positive point",
                    1 - b,
                    (1, "That is for b = 0, which breaks Σαᵢyᵢ = 0."),
                    (1 + b, "That is for a negative point: αᵢ = 1 − yᵢb."),
                ),
                field(
                    "αᵢ of a negative point",
                    1 + b,
                    (1, "That is for b = 0, which breaks Σαᵢyᵢ = 0."),
                    (1 - b, "That is for a positive point: αᵢ = 1 − yᵢb."),
                ),
                field("b", b, (0, "With classes of different sizes, Σαᵢyᵢ = 0 needs an offset.")),
            ),
        ),
        Step(
            "What does it predict far from every training point? Give its training error and its "
            "leave-one-out error.",
            f"There every kernel value vanishes and $f(x) = b$, so it predicts the majority class, "
            f"${majority:+d}$. Its training error is 0. A point that is left out is far from all "
            f"the others, whose majority is still ${majority:+d}$. So the {fewer} points of the "
            "minority are misclassified, and the leave-one-out error is "
            f"${tex(Fraction(fewer, m))}$. "
            "The SVM overfits, which the training error alone does not show.",
            marks=3,
            result=result(
                field(
                    "Label predicted far away (1 or −1)",
                    majority,
                    (
                        -majority,
                        "Far away f(x) = b. The minority has larger αᵢ, but its kernel values "
                        "vanish too.",
                    ),
                ),
                field(
                    "Training error",
                    Fraction(0),
                    (Fraction(fewer, m), "A training point has the kernel value 1 with itself."),
                ),
                field(
                    "Leave-one-out error, as a fraction of the sample",
                    Fraction(fewer, m),
                    (0, "A point that is left out is far from all the others, so only b decides."),
                    (1, "That is the bound s/m. The points of the majority are still right."),
                    (fewer, "That is the number of errors: divide it by the sample size."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)


def roc(rng: Stream) -> Problem | None:
    tenths = sorted(rng.sample([v for v in range(-19, 20) if v], 8), reverse=True)
    values, y = [Decimal(v).scaleb(-1) for v in tenths], rng.shuffled([1, -1] * 4)
    weight, flagged = rng.integer(2, 5), sum(v > 0 for v in tenths)
    missed, alarms = [y[n:].count(1) for n in range(9)], [y[:n].count(-1) for n in range(9)]
    costs = [weight * missed[n] + alarms[n] for n in range(9)]
    best, beaten = costs.index(min(costs)), [y[i:].count(-1) for i in range(8) if y[i] > 0]
    if not 11 <= sum(beaten) <= 15 or costs.count(min(costs)) > 1 or not 2 < flagged < best < 8:
        return None
    found, false, area = 4 - missed[flagged], alarms[flagged], Fraction(sum(beaten), 16)

    def checks() -> Iterator[Check]:
        counts = [4 - false, false, 4 - found, found]
        yield "confusion matrix", counts, confusion_matrix(y, np.sign(tenths))
        yield "area", area, roc_auc_score(y, tenths)
        fpr, tpr, _ = roc_curve(y, tenths, drop_intermediate=False)
        yield "costs", costs, 4 * (weight * (1 - tpr) + fpr)

    setting = (
        "An SVM for diagnosis gives these decision values to eight held-out patients; "
        "$y = +1$ means ill.",
        by_point({"f(x_i)": values, "y_i": signs(y)}),
    )
    steps = (
        Step(
            "Give the true and the false positive rate of the rule that flags $f(x) > 0$.",
            f"It flags the first {flagged} patients: {found} of the 4 who are ill and {false} of "
            f"the 4 who are well. The true positive rate is ${tex(Fraction(found, 4))}$ and the "
            f"false positive rate ${tex(Fraction(false, 4))}$.",
            marks=2,
            result=result(
                field(
                    "True positive rate",
                    Fraction(found, 4),
                    (
                        Fraction(found, 8),
                        "Divide by the number who are ill, not by all the patients.",
                    ),
                    (
                        Fraction(found, flagged),
                        "That is the precision. Divide by the number who are ill.",
                    ),
                ),
                field(
                    "False positive rate",
                    Fraction(false, 4),
                    (
                        Fraction(false, 8),
                        "Divide by the number who are well, not by all the patients.",
                    ),
                    (
                        Fraction(false, flagged),
                        "Divide by the number who are well, not by the number flagged.",
                    ),
                ),
            ),
        ),
        Step(
            "Compute the area under the ROC curve.",
            "It is the fraction of the 16 pairs of an ill and a well patient in which the ill one "
            "has the higher decision value. Counting the well patients below each ill one gives "
            f"${added(beaten)}$ pairs, so the area is ${tex(area)}$.",
            marks=2,
            result=result(
                field(
                    "Area under the ROC curve",
                    area,
                    (1 - area, "That counts the pairs that are ranked wrongly."),
                    (
                        Fraction(found + 4 - false, 8),
                        "That is the accuracy at the threshold 0. The area takes in every "
                        "threshold.",
                    ),
                )
            ),
        ),
        Step(
            f"A false negative costs {weight} and a false positive 1. Which thresholds $t$ give "
            "the rule $f(x) > t$ its least cost on these patients? Is that cost a fair estimate "
            "for eight new ones?",
            table(
                {
                    r"\text{patients flagged}": range(9),
                    r"\text{false negatives}": missed,
                    r"\text{false positives}": alarms,
                    r"\text{cost}": costs,
                }
            ),
            f"The least cost, {costs[best]}, comes from flagging {best} patients: ${values[best]} "
            rf"\le t < {values[best - 1]}$. It is optimistic, since $t$ was chosen on these same "
            "patients; a fair estimate needs others.",
            marks=4,
            result=result(
                field(
                    "Least total cost on these patients",
                    costs[best],
                    (costs[flagged], "That is the cost at t = 0; another threshold is cheaper."),
                ),
                field(
                    "Ends of the interval of best thresholds t, the lower first",
                    [float(values[best]), float(values[best - 1])],
                ),
                verdict(
                    "Is that cost a fair estimate?",
                    False,
                    if_yes="The threshold was chosen on these same patients.",
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)
