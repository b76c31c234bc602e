"""Problems on the box-constrained dual: its KKT conditions, SMO and regression."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import mul
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar

from svmcourse import SVR
from svmcourse.kernels import Linear
from svmcourse.solver import DualProblem

from .._content import Check, Problem, Step
from .._maths import added, by_point, combination, dot, expansion, minus, signs, simple, tex
from .._results import field, result, verdict
from .._stream import Stream
from .._verify import svm


def _fill_free(beta: list[Any], x: Sequence[int], free: Sequence[int], w: Fraction) -> None:
    """Set the two free entries of β, which are 0 so far, so that Σβᵢ = 0 and Σβᵢxᵢ = w."""
    i, j = free
    beta[i] = (w - dot(beta, x) + sum(beta) * x[j]) / (x[i] - x[j])
    beta[j] = -sum(beta)


def _equation(
    weights: Sequence[int], values: Sequence[Any], free: Sequence[int], symbol: str, total: Any
) -> str:
    """Σ weightᵢ valueᵢ = total, with the free values left as unknowns."""
    known = [a * v for i, (a, v) in enumerate(zip(weights, values, strict=True)) if i not in free]
    names = [f"{symbol}_{i + 1}" for i in free] + [""] * len(known)
    return f"{combination([weights[i] for i in free] + known, names)} = {tex(total)}"


def kkt_table(rng: Stream) -> Problem | None:
    reach, side, centre = rng.integer(2, 4), rng.sign(), rng.integer(-2, 4)
    C, w = Fraction(rng.choice((1, 2, 4)), 2), Fraction(side, reach)
    # Each point as its label and its signed distance to the boundary.
    points = [(1, reach), (-1, reach), *((s, reach + rng.integer(1, 3)) for s in (1, -1))]
    points += [(rng.sign(), rng.integer(1, reach - 1)), (rng.sign(), -rng.integer(1, reach + 1))]
    ordered = sorted((centre + side * s * far, s, Fraction(far, reach)) for s, far in points)
    x, y, margins = (list(column) for column in zip(*ordered, strict=True))
    free = [i for i in range(6) if margins[i] == 1]
    beta = [C * y[i] * (margins[i] < 1) for i in range(6)]
    _fill_free(beta, x, free, w)
    alpha, slack = [beta[i] * y[i] for i in range(6)], [max(0, 1 - u) for u in margins]
    if len(set(x)) < 6 or not all(0 < alpha[i] < C for i in free) or not simple(alpha, 18):
        return None
    b, value = -w * centre, w**2 / 2 + C * sum(slack)
    forced = ["0" if u > 1 else "C" if u < 1 else "[0, C]" for u in margins]
    wrong = next(i for i in range(6) if margins[i] < 0)

    def checks() -> Iterator[Check]:
        model = svm([[v] for v in x], y, C=float(C))
        yield "w and b", [w, b], [*model.coef_[0], *model.intercept_]
        yield "alpha", alpha, model.alpha_
        yield "slacks", slack, model.slack_
        yield "objective", value, model.certificate_.dual

    setting = (
        r"The soft-margin SVM minimises $\frac12 w^2 + C\sum_i \xi_i$. For this sample on the "
        f"line, with $C = {tex(C)}$, a solver returns $f(x) = {combination((w, b), ('x', ''))}$.",
        by_point({"x_i": x, "y_i": signs(y)}),
    )
    steps = (
        Step(
            r"Tabulate $y_if(x_i)$, the slack variable $\xi_i$, and what the KKT conditions say "
            r"about $\alpha_i$. Which points are misclassified?",
            r"The slack is $\xi_i = \max(0, 1 - y_if(x_i))$. A point strictly beyond its "
            r"margin boundary has $\alpha_i = 0$, a point with positive slack has $\alpha_i = C$, "
            r"and for a point on the margin these conditions leave $\alpha_i$ open.",
            by_point({"y_if(x_i)": margins, r"\xi_i": slack, r"\alpha_i": forced}),
            rf"Only $x_{wrong + 1}$ is misclassified: that takes $\xi_i > 1$, not just "
            r"$\xi_i > 0$.",
            marks=4,
            result=result(
                field(
                    "yᵢf(xᵢ) for i = 1, …, 6",
                    margins,
                    (list(map(mul, margins, y)), "That is f(xᵢ): multiply it by the label."),
                ),
                field(
                    "ξ₁, …, ξ₆",
                    list(map(Fraction, slack)),
                    (
                        [1 - u for u in margins],
                        "A slack is never negative: ξᵢ = max(0, 1 − yᵢf(xᵢ)).",
                    ),
                    (
                        [max(0, -u) for u in margins],
                        "Slack is measured from the margin boundary, not from the hyperplane.",
                    ),
                ),
                field(
                    "Index i of a misclassified point",
                    wrong + 1,
                    (
                        next(i + 1 for i in range(6) if 0 < margins[i] < 1),
                        "That point is inside the margin but on its own side: an error takes ξᵢ > "
                        "1.",
                    ),
                ),
            ),
        ),
        Step(
            "Find the Lagrange multipliers that remain unknown.",
            r"Stationarity, $\sum_i \alpha_iy_i = 0$ and $\sum_i \alpha_iy_ix_i = w$, reads",
            "$$"
            + _equation(y, alpha, free, r"\alpha", 0)
            + r", \qquad "
            + _equation([y[i] * x[i] for i in range(6)], alpha, free, r"\alpha", w)
            + ".$$",
            rf"So $\alpha_{free[0] + 1} = {tex(alpha[free[0]])}$ and $\alpha_{free[1] + 1} = "
            f"{tex(alpha[free[1]])}$. Both lie strictly between 0 and $C$: these two support "
            "vectors are free.",
            marks=3,
            result=result(
                field(
                    "All of α₁, …, α₆",
                    alpha,
                    (beta, "That is αᵢyᵢ. A multiplier is never negative."),
                )
            ),
        ),
        Step(
            "Certify the solver's answer by computing the duality gap.",
            rf"The primal value is $\frac12 w^2 + C\sum_i \xi_i = "
            rf"{added((w**2 / 2, C * sum(slack)))}$. The dual value is $\sum_i \alpha_i - \frac12 "
            f"w^2 = {added((sum(alpha), -(w**2) / 2))}$. The gap is 0, so both are optimal.",
            marks=3,
            result=result(
                field(
                    "Primal objective",
                    value,
                    (w**2 / 2 + sum(slack), "The sum of the slacks is multiplied by C."),
                    (w**2 / 2, "That leaves out the slacks."),
                    (value + w**2 / 2, "The term ½w² has a factor ½."),
                ),
                field(
                    "Dual objective",
                    sum(alpha) - w**2 / 2,
                    (sum(alpha), "That is only Σαᵢ: subtract ½w²."),
                    (sum(alpha) + w**2 / 2, "The quadratic term is subtracted, not added."),
                ),
            ),
        ),
        Step(
            r"For which $\lambda$ does $f$ minimise the mean hinge loss plus $\lambda w^2$?",
            r"At the optimum $\xi_i$ is the hinge loss of point $i$. Dividing the primal objective "
            rf"by $mC$ gives $\lambda = 1/(2mC) = {tex(1 / (12 * C))}$.",
            marks=2,
            result=result(
                field(
                    "λ",
                    1 / (12 * C),
                    (1 / (2 * C), "That fits the sum of the hinge losses. Their mean brings in m."),
                    (1 / (6 * C), "The ½ of ½w² belongs in λ."),
                )
            ),
        ),
    )
    return Problem(setting, steps, checks)


def smo_step(rng: Stream) -> Problem | None:
    X, y = [rng.point(-2, 2) for _ in range(4)], [1, 1, -1, -1]
    C = Fraction(rng.integer(1, 2))
    alpha = [C * Fraction(rng.integer(0, 2), 2) for _ in X]
    if dot(alpha, y) or not any(alpha) or len(set(X)) < 4:
        return None
    w = expansion(alpha, y, X)
    g = [y[k] - dot(w, X[k]) for k in range(4)]
    i, j = rng.sample(range(4), 2)
    rooms = C - alpha[i] if y[i] > 0 else alpha[i], alpha[j] if y[j] > 0 else C - alpha[j]
    slope, curvature = g[i] - g[j], dot(minus(X[i], X[j]), minus(X[i], X[j]))
    if slope <= 0 or not min(rooms) or not simple([slope / curvature], 5) or dot(w, w) > 10:
        return None
    t = min(slope / curvature, *rooms)
    new = [alpha[k] + y[k] * t * ((k == i) - (k == j)) for k in range(4)]
    before, gain = sum(alpha) - dot(w, w) / 2, slope * t - curvature * t**2 / 2

    def checks() -> Iterator[Check]:
        problem = DualProblem.classification(Linear()(X), y, float(C))
        start = np.array(alpha, dtype=float)
        direction = (np.eye(4)[i] - np.eye(4)[j]) * y

        def loss(step: float) -> float:
            return -problem.certificate(start + step * direction).dual

        grid = np.linspace(0, 2, 9)  # The box is left at a multiple of 1/2.
        room = max(s for s in grid if problem.certificate(start + s * direction).feasible)
        best = minimize_scalar(loss, bounds=(0, room), options={"xatol": 1e-9})
        yield "new alpha", new, start + best.x * direction
        yield "dual values", [before, before + gain], [-loss(0), -best.fun]

    setting = (
        r"SMO maximises $D(\alpha) = \sum_i \alpha_i - \frac12\|w\|^2$, where $w = \sum_i "
        r"\alpha_iy_ix_i$, subject to $\sum_i \alpha_iy_i = 0$ and $0 \le \alpha_i \le C$. Here "
        rf"$C = {C}$, and the current $\alpha$ is in the table. The next step adds $y_{i + 1}t$ "
        rf"to $\alpha_{i + 1}$ and subtracts $y_{j + 1}t$ from $\alpha_{j + 1}$, "
        r"for some $t \ge 0$.",
        by_point({"x_i": X, "y_i": signs(y), r"\alpha_i": alpha}),
    )
    moved = [combination((alpha[k], s * y[k]), ("", "t")) for k, s in ((i, 1), (j, -1))]
    steps = (
        Step(
            r"Compute $w$ and $D(\alpha)$.",
            rf"$w = {tex(w)}$, so $D(\alpha) = {tex(sum(alpha))} - \frac12 \cdot "
            rf"{tex(dot(w, w))} = "
            f"{tex(before)}$.",
            marks=2,
            result=result(
                field(
                    "w",
                    [Fraction(entry) for entry in w],
                    (list(expansion(alpha, [1] * 4, X)), "That is Σαᵢxᵢ, without the labels."),
                ),
                field(
                    "D(α)",
                    before,
                    (sum(alpha) - dot(w, w), "The quadratic term has a factor ½."),
                    (sum(alpha) + dot(w, w) / 2, "The quadratic term is subtracted, not added."),
                ),
            ),
        ),
        Step(
            "Write the gain in $D$ as a function of $t$, and find its maximum without the box "
            "constraint.",
            rf"The step adds $t(x_{i + 1} - x_{j + 1})$ to $w$, and $t(y_{i + 1} - y_{j + 1})$ to "
            rf"$\sum_i \alpha_i$. With $x_{i + 1} - x_{j + 1} = "
            rf"{tex(minus(X[i], X[j]))}$, the gain is",
            rf"$$\left(y_{i + 1} - y_{j + 1} - \langle w, x_{i + 1} - x_{j + 1}\rangle\right)t - "
            rf"\frac12\|x_{i + 1} - x_{j + 1}\|^2t^2 = "
            f"{combination((slope, Fraction(-curvature, 2)), ('t', 't^2'))},$$",
            f"which is greatest at $t = {tex(slope / curvature)}$.",
            marks=3,
            result=result(
                field(
                    "Best t without the box constraint",
                    slope / curvature,
                    (slope / (2 * curvature), "The derivative of ½t² is t: the ½ cancels."),
                    (
                        (slope - y[i] + y[j]) / curvature,
                        "The step also changes Σαᵢ, since the two labels differ.",
                    ),
                )
            ),
        ),
        Step(
            r"Which $t$ does the box constraint allow? Take the best step, and give the new "
            r"$\alpha$ and $D$.",
            rf"The new values $\alpha_{i + 1} = {moved[0]}$ and $\alpha_{j + 1} = {moved[1]}$ stay "
            rf"in $[0, {C}]$ for $t \le {tex(min(rooms))}$, so "
            + ("the step is clipped to" if t < slope / curvature else "no clipping is needed:")
            + rf" $t = {tex(t)}$. Then $\alpha = {tex(new)}$, which still has $\sum_i \alpha_iy_i "
            f"= 0$, and $D$ rises by ${tex(gain)}$ to ${tex(before + gain)}$.",
            marks=3,
            result=result(
                field(
                    "Largest t that the box allows",
                    min(rooms),
                    (max(rooms), "Both multipliers must stay in [0, C]: take the smaller room."),
                ),
                field(
                    "New α₁, …, α₄",
                    new,
                    (
                        [
                            alpha[k] + y[k] * slope / curvature * ((k == i) - (k == j))
                            for k in range(4)
                        ],
                        "That step leaves the box: clip t.",
                    ),
                ),
                field(
                    "New D(α)",
                    before + gain,
                    (gain, "That is the gain: add the old value of D."),
                    (before + slope**2 / (2 * curvature), "That is D after the unclipped step."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)


def tube(rng: Stream) -> Problem | None:
    w, b = Fraction(rng.choice((-2, -1, 1, 2))), rng.integer(-2, 5)
    epsilon, C, x = rng.integer(1, 2), rng.integer(1, 3), sorted(rng.sample(range(-3, 5), 6))
    inside = [rng.integer(1 - epsilon, epsilon - 1) for _ in range(2)]
    outside = [s * (epsilon + rng.integer(1, 3)) for s in (1, -1)]
    residuals = rng.shuffled([epsilon, -epsilon, *inside, *outside])
    y, slack = (
        [w * x[i] + b + residuals[i] for i in range(6)],
        [max(0, abs(r) - epsilon) for r in residuals],
    )
    free = [i for i in range(6) if abs(residuals[i]) == epsilon]
    beta: list[Any] = [C * ((r > epsilon) - (r < -epsilon)) for r in residuals]
    _fill_free(beta, x, free, w)
    if not all(0 < beta[i] * residuals[i] < C * epsilon for i in free):
        return None
    edges = {epsilon: "[0, C]", -epsilon: "[-C, 0]"}
    forced = [edges.get(r) or combination([beta[i] // C], "C") for i, r in enumerate(residuals)]
    idle = [i + 1 for i in range(6) if not beta[i]]

    def checks() -> Iterator[Check]:
        model = SVR(kernel="linear", C=C, epsilon=epsilon, tol=1e-9, solver="smo")
        model.fit([[v] for v in x], [float(v) for v in y])
        yield "w and b", [w, b], [*model.coef_[0], *model.intercept_]
        found = np.zeros(6)
        found[model.support_] = model.dual_coef_[0]
        yield "coefficients", beta, found
        yield "objective", w**2 / 2 + C * sum(slack), model.certificate_.primal

    setting = (
        r"Support vector regression minimises $\frac12 w^2 + C\sum_i \max(0, |y_i - f(x_i)| - "
        rf"\varepsilon)$. On this sample, with $\varepsilon = {epsilon}$ and $C = {C}$, the "
        rf"solution is $f(x) = {combination((w, b), ('x', ''))}$. Write $\beta_i = \alpha_i^* - "
        r"\alpha_i$, so that $w = \sum_i \beta_ix_i$ and $\beta_i > 0$ above the tube.",
        by_point({"x_i": x, "y_i": y}),
    )
    steps = (
        Step(
            r"Tabulate the residuals, the losses, and what the KKT conditions say about $\beta_i$. "
            "Give the value of the objective.",
            r"Strictly inside the tube $\beta_i = 0$; above it $\beta_i = C$; below it $\beta_i = "
            r"-C$. On an edge, $\beta_i$ lies between the values on either side.",
            by_point({"y_i - f(x_i)": residuals, r"\text{loss}": slack, r"\beta_i": forced}),
            f"The objective is ${added((w**2 / 2, C * sum(slack)))}$.",
            marks=4,
            result=result(
                field(
                    "Residuals yᵢ − f(xᵢ) for i = 1, …, 6",
                    residuals,
                    ([-r for r in residuals], "That is f(xᵢ) − yᵢ."),
                ),
                field(
                    "Losses for i = 1, …, 6",
                    slack,
                    ([abs(r) for r in residuals], "The loss counts only what exceeds ε."),
                    ([abs(r) - epsilon for r in residuals], "Inside the tube the loss is 0."),
                ),
                field(
                    "Objective",
                    w**2 / 2 + C * sum(slack),
                    (w**2 / 2 + sum(slack), "The sum of the losses is multiplied by C."),
                    (C * sum(slack), "That leaves out ½w²."),
                ),
            ),
        ),
        Step(
            r"Find the $\beta_i$ that remain unknown.",
            r"Stationarity, $\sum_i \beta_i = 0$ and $\sum_i \beta_ix_i = w$, reads",
            "$$"
            + _equation([1] * 6, beta, free, r"\beta", 0)
            + r", \qquad "
            + _equation(x, beta, free, r"\beta", w)
            + ".$$",
            rf"So $\beta_{free[0] + 1} = {tex(beta[free[0]])}$ and $\beta_{free[1] + 1} = "
            f"{tex(beta[free[1]])}$. Both lie in their ranges, which confirms that $f$ is optimal.",
            marks=3,
            result=result(
                field(
                    "All of β₁, …, β₆",
                    list(map(Fraction, beta)),
                    ([-b for b in beta], "The sign is reversed: here βᵢ > 0 above the tube."),
                )
            ),
        ),
        Step(
            "Which points are not support vectors? What happens to $f$ if they are removed?",
            rf"Points {idle[0]} and {idle[1]}, which lie strictly inside the tube. They have "
            r"$\beta_i = 0$, so the KKT conditions still hold without them and $f$ "
            r"does not change.",
            marks=2,
            result=result(
                field(
                    "Indices of the points that are not support vectors, in increasing order",
                    idle,
                    (
                        [i + 1 for i in free],
                        "A point on an edge has no loss, but here its βᵢ is not 0.",
                    ),
                ),
                verdict(
                    "Does f change without them?",
                    False,
                    if_yes="Their βᵢ are 0, so the KKT conditions hold without them.",
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)
