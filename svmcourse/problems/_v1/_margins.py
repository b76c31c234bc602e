"""Problems on separable data: the perceptron, and the hard margin in the primal and the dual."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor, inf, sqrt
from operator import mul
from typing import Any, NamedTuple

from svmcourse import Perceptron, theory

from ...exercises import ValueExercise
from .._content import Check, Line, Mark, Picture, Problem, Step, Table
from .._maths import added, by_point, combination, dot, expansion, minus, root, signs, simple, tex
from .._results import field, result, verdict
from .._stream import Point, Stream
from .._verify import svm

_NORMALS = ((1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))


def perceptron(rng: Stream) -> Problem | None:
    u, X = rng.choice(_NORMALS), [rng.point(-3, 3) for _ in range(4)]
    y, least = [1 if dot(u, x) > 0 else -1 for x in X], min(abs(dot(u, x)) for x in X)
    if not least or y.count(1) != 2 or len(set(X)) < 4:
        return None
    w, alpha, updates = (0, 0), [0] * 4, []
    after_one_pass = w
    rows = [["Pass", "$i$", r"$y_i\langle w, x_i\rangle$", "New $w$"]]
    for visit in range(12):
        i = visit % 4
        if (margin := y[i] * dot(w, X[i])) <= 0:
            alpha[i] += 1
            w = expansion(alpha, y, X)
            updates.append(i)
            rows.append([f"${tex(value)}$" for value in (visit // 4 + 1, i + 1, margin, w)])
            after_one_pass = w if visit < 4 else after_one_pass
    margins = [label * dot(w, x) for x, label in zip(X, y, strict=True)]
    if min(margins) <= 0 or not 3 <= len(updates) <= 5:
        return None
    r2, rho2 = max(dot(x, x) for x in X), Fraction(least**2, dot(u, u))
    separator = f"The vector $u = {tex(u)}$ also separates the sample."
    if w == u:  # To print u would be to print the answer to part (a).
        separator = "Let $u$ be the final $w$."
    elif w[0] * u[1] == w[1] * u[0]:
        separator = "Let $u$ be the final $w$ over the greatest common divisor of its entries."

    def checks() -> Iterator[Check]:
        model = Perceptron(fit_intercept=False).fit(X, y)
        yield "updates", updates, model.trace_.indices
        yield "w", w, model.coef_
        yield "mistake bound", r2 / rho2, theory.mistake_bound(r2**0.5, rho2**0.5)

    setting = (
        "A perceptron without offset starts from $w = 0$ and visits these points in order, pass "
        r"after pass. It adds $y_ix_i$ to $w$ whenever $y_i\langle w, x_i\rangle \le 0$.",
        by_point({"x_i": X, "y_i": signs(y)}),
    )
    steps = (
        Step(
            "List its updates, until a whole pass makes none.",
            Table(rows),
            rf"With $w = {tex(w)}$ the four values of $y_i\langle w, x_i\rangle$ are "
            f"${tex(margins)}$. All are positive, so it stops after {len(updates)} updates.",
            marks=4,
            result=result(
                field(
                    "Final w",
                    list(w),
                    (
                        list(after_one_pass),
                        "That is w after one pass. Go on until a pass makes no update.",
                    ),
                ),
                field(
                    "Number of updates",
                    len(updates),
                    (
                        len(updates) - 1,
                        "The first visit counts: w = 0 gives the value 0, and 0 ≤ 0.",
                    ),
                ),
            ),
        ),
        Step(
            r"Write the final $w$ as $\sum_i \alpha_iy_ix_i$ with whole numbers $\alpha_i \ge 0$.",
            r"Let $\alpha_i$ count the updates on point $i$. Then $\alpha = "
            rf"{tex(alpha)}$ and $w = "
            f"{combination(map(int.__mul__, alpha, y), (f'x_{i}' for i in range(1, 5)))}$.",
            marks=1,
            result=result(
                field(
                    "α₁, …, α₄, where αᵢ counts the updates on point i",
                    alpha,
                    (list(map(int.__mul__, alpha, y)), "That is αᵢyᵢ. A count is never negative."),
                )
            ),
        ),
        Step(
            rf"{separator} Find its margin $\rho$, and the bound that Novikoff's theorem then puts "
            "on the number of updates.",
            rf"The values of $y_i\langle u, x_i\rangle$ are ${tex([abs(dot(u, x)) for x in X])}$, "
            rf"so $\rho = {least}/\|u\| = {root(rho2)}$ and $\rho^2 = {tex(rho2)}$. With "
            rf"$r^2 = \max_i \|x_i\|^2 = {r2}$, the bound is $(r/\rho)^2 = {tex(r2 / rho2)}$: at "
            f"most {floor(r2 / rho2)} updates, in any order. This run took {len(updates)}.",
            marks=3,
            result=result(
                field(
                    "Margin ρ of u",
                    sqrt(rho2),
                    (least, "Divide the least value of yᵢ⟨u, xᵢ⟩ by ‖u‖ to get a distance."),
                    (Fraction(least, dot(u, u)), "You divided by ‖u‖², not by ‖u‖."),
                ),
                field(
                    "Novikoff's bound, not rounded to a whole number",
                    r2 / rho2,
                    (sqrt(r2 / rho2), "That is r/ρ. The bound is its square."),
                    (Fraction(r2, least**2), "The margin ρ in the bound must be divided by ‖u‖."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)


class _Solved(NamedTuple):
    """A solved sample with three support vectors: `lone` in one class, `pair` in the other."""

    X: list[Point]
    y: list[int]
    w: tuple[Any, ...]
    b: Fraction
    alpha: list[Fraction]
    lone: int
    pair: list[int]

    def f(self, x: Point) -> Fraction:
        return dot(self.w, x) + self.b

    def table(self) -> Table:
        return by_point({"x_i": self.X, "y_i": signs(self.y)})

    def working(self) -> list[str]:
        """Solve for w and b, given the support vectors, and show that they are feasible."""
        equations = (
            f"{combination((*self.X[i], 1), ('w_1', 'w_2', 'b'))} = {self.y[i]}"
            for i in sorted([self.lone, *self.pair])
        )
        margins = [label * self.f(x) for x, label in zip(self.X, self.y, strict=True)]
        return [
            "$$" + r", \qquad ".join(equations) + ".$$",
            f"Subtracting one equation from the others removes $b$, and leads to $w = "
            f"{tex(self.w)}$, then $b = {tex(self.b)}$. The values of $y_if(x_i)$ are "
            f"${tex(margins)}$: none is below 1, so every constraint holds.",
        ]

    def hyperplane(self) -> ValueExercise:
        halved = "The margin boundaries are f = 1 and f = −1, so f changes by 2 between them."
        reversed_ = "The sign is reversed: f is positive on the side of the label +1."
        return result(
            field(
                "w",
                list(self.w),
                ([-a for a in self.w], reversed_),
                ([a / 2 for a in self.w], halved),
            ),
            field(
                "b",
                self.b,
                (-self.b, "The sign is reversed: a support vector has ⟨w, xᵢ⟩ + b = yᵢ."),
            ),
        )

    def picture(self) -> Picture:
        lines = []
        for level in (-1, 0, 1):
            ends = [(a, (level - self.b - self.w[0] * a) / self.w[1]) for a in (-5, 5)]
            ends += [((level - self.b - self.w[1] * a) / self.w[0], a) for a in (-5, 5)]
            ends = [end for end in ends if max(map(abs, end)) <= 5]
            lines.append(Line(min(ends), max(ends), dashed=level != 0))
        marks = [Mark(x, self.y[i], str(i + 1)) for i, x in enumerate(self.X)]
        return Picture(
            "The sample, the maximum-margin hyperplane and the margin boundaries.",
            -5,
            5,
            marks,
            lines,
        )

    def checks(self) -> Iterator[Check]:
        model = svm(self.X, self.y, C=inf)
        yield "w and b", [*self.w, self.b], [*model.coef_[0], *model.intercept_]
        yield "alpha", self.alpha, model.alpha_
        yield "dual value", dot(self.w, self.w) / 2, model.certificate_.dual
        yield "margin", dot(self.w, self.w) ** -0.5, model.margin_


def _solved(rng: Stream) -> _Solved | None:
    n, label, p, q = rng.choice(_NORMALS), rng.sign(), rng.point(-3, 3), rng.point(-4, 4)
    length = rng.integer(1, 4)
    along = -n[1] * length, n[0] * length
    other = q[0] + along[0], q[1] + along[1]
    height, share = dot(n, minus(p, q)), Fraction(dot(along, minus(p, q)), dot(along, along))
    if not 2 <= abs(height) <= 6 or not 0 < share < 1 or max(map(abs, other)) > 4:
        return None
    w = tuple(Fraction(2 * label * c, height) for c in n)
    b, half = label - dot(w, p), dot(w, w) / 2
    points = [(p, label, half), (q, -label, half * (1 - share)), (other, -label, half * share)]
    if not simple((alpha for _, _, alpha in points), 18):
        return None
    for side in (label, label, -label):
        grid = [(a, c) for a in range(-4, 5) for c in range(-4, 5)]
        free = [x for x in grid if 2 <= side * (dot(w, x) + b) <= 5]
        if not free:
            return None
        points.append((rng.choice(free), side, Fraction(0)))
    order = rng.shuffled(range(6))
    X, y, alpha = (list(column) for column in zip(*(points[i] for i in order), strict=True))
    pair = sorted([order.index(1), order.index(2)])
    return _Solved(X, y, w, b, alpha, order.index(0), pair) if len(set(X)) == 6 else None


def hard_margin(rng: Stream) -> Problem | None:
    if not (c := _solved(rng)):
        return None
    (i, j), k, w2 = c.pair, c.lone, dot(c.w, c.w)
    shares = [c.alpha[i] / c.alpha[k], c.alpha[j] / c.alpha[k]]
    z = expansion(shares, (1, 1), (c.X[i], c.X[j]))
    new = rng.point(-4, 4)
    if not (value := c.f(new)) or new in c.X or abs(value) > 2:
        return None
    label, moves = 1 if value > 0 else -1, abs(value) < 1
    classify = f"Classify $x = {tex(new)}$."
    if new == z:  # To print x would be to print the answer to part (c).
        classify = "Classify the point $x$ of part (c) that is not in the sample."
    hull = {
        1: "Point in the hull of the positive class",
        -1: "Point in the hull of the negative class",
    }
    middle = list(expansion([Fraction(1, 2)] * 2, (1, 1), (c.X[i], c.X[j])))
    ends = (
        field(hull[c.y[k]], list(c.X[k])),
        field(
            hull[c.y[i]],
            list(z),
            (
                middle,
                "That is the midpoint of two support vectors. Project the third on their line.",
            ),
        ),
    )

    def checks() -> Iterator[Check]:
        yield from c.checks()
        yield "distance between the hulls", dot(minus(z, c.X[k]), minus(z, c.X[k])), 4 / w2
        refit = svm([*c.X, new], [*c.y, label], C=inf)
        yield "effect of the new point", moves, refit.margin_ < w2**-0.5 - 1e-5

    steps = (
        Step(
            "Plot the points and guess the support vectors of the hard-margin SVM. Deduce $w$ and "
            r"$b$, in the canonical form $\min_i y_if(x_i) = 1$.",
            f"A plot suggests that $x_{i + 1}$ and $x_{j + 1}$ lie on one margin boundary and "
            rf"$x_{k + 1}$ on the other. There the constraints are active, "
            r"$\langle w, x_i\rangle + b = y_i$:",
            *c.working(),
            c.picture(),
            marks=4,
            result=c.hyperplane(),
        ),
        Step(
            r"Give the margin $\rho$ and the margin width.",
            rf"$\|w\|^2 = {tex(w2)}$, so $\rho = 1/\|w\| = {root(1 / w2)}$ and the width is "
            rf"$2\rho = {root(4 / w2)}$.",
            marks=2,
            result=result(
                field(
                    "Margin ρ",
                    sqrt(1 / w2),
                    (sqrt(4 / w2), "That is the width, twice the margin."),
                    (1 / w2, "That is 1/‖w‖². The margin is 1/‖w‖."),
                ),
                field(
                    "Margin width",
                    sqrt(4 / w2),
                    (sqrt(1 / w2), "That is the margin, half the width."),
                    (2 / w2, "That is 2/‖w‖². The width is 2/‖w‖."),
                ),
            ),
        ),
        Step(
            "Prove that this is the maximum margin, by finding two points at a distance of one "
            "margin width, one in the convex hull of each class.",
            f"Project $x_{k + 1}$ on the opposite margin boundary. "
            f"The foot is $z = {tex(z)} = "
            f"{combination(shares, (f'x_{i + 1}', f'x_{j + 1}'))}$, which lies between these two "
            "points and so in the hull of their class. Any separating hyperplane has "
            rf"$z$ on one side and $x_{k + 1}$ on the other, so its margin width is at most "
            r"$\|z - "
            rf"x_{k + 1}\| = \left\|{tex(minus(z, c.X[k]))}\right\| = {root(4 / w2)}$.",
            marks=3,
            result=result(*(ends if c.y[k] > 0 else ends[::-1])),
        ),
        Step(
            f"{classify} Would the SVM change if $x$ joined the sample with that label?",
            f"$f(x) = {tex(value)}$, so the label is ${label:+d}$. "
            + (
                "Since $yf(x) < 1$, the point lies inside the margin and violates its constraint: "
                "the SVM would change, and its margin shrink."
                if moves
                else r"Since $yf(x) \ge 1$, the optimum already satisfies the new constraint, and "
                "the SVM would not change."
            ),
            marks=2,
            result=result(
                field(
                    "Label of x (1 or −1)",
                    label,
                    (-label, "The label is the sign of f(x) = ⟨w, x⟩ + b, offset included."),
                ),
                verdict(
                    "Would the SVM change?",
                    moves,
                    if_yes="A point with yf(x) ≥ 1 adds a constraint that the optimum already "
                    "meets.",
                    if_no="To be classified correctly is not enough: the constraint is yf(x) ≥ 1.",
                ),
            ),
        ),
    )
    return Problem(("This sample in the plane is linearly separable.", c.table()), steps, checks)


def dual(rng: Stream) -> Problem | None:
    if not (c := _solved(rng)):
        return None
    support, w2, scale = sorted([c.lone, *c.pair]), dot(c.w, c.w), 1 / c.alpha[c.lone]
    if scale == 1:
        return None
    rival, names = [scale * a for a in c.alpha], [rf"\alpha_{i + 1}" for i in support]
    rival_w = expansion(rival, c.y, c.X)
    rival_value = sum(rival) - dot(rival_w, rival_w) / 2
    equations = [
        f"{combination((c.y[i] * c.X[i][axis] for i in support), names)} = {tex(c.w[axis])}"
        for axis in (0, 1)
    ] + [f"{combination((c.y[i] for i in support), names)} = 0"]
    setting = (
        "The hard-margin SVM on this sample has the support vectors "
        "$x_{}$, $x_{}$ and $x_{}$.".format(*(i + 1 for i in support)),
        c.table(),
    )
    steps = (
        Step(
            "Find $w$ and $b$.",
            r"A support vector has $\alpha_i > 0$, so by complementary slackness $\langle w, "
            r"x_i\rangle + b = y_i$:",
            *c.working(),
            marks=3,
            result=c.hyperplane(),
        ),
        Step(
            r"Find all six Lagrange multipliers $\alpha_i$.",
            r"The other three points have $\alpha_i = 0$. Stationarity, $\sum_i \alpha_iy_ix_i = "
            r"w$ and $\sum_i \alpha_iy_i = 0$, reads",
            "$$" + r", \qquad ".join(equations) + ".$$",
            rf"The solution is $\alpha = {tex(c.alpha)}$, and no entry is negative.",
            marks=3,
            result=result(
                field(
                    "α₁, …, α₆",
                    c.alpha,
                    (list(map(mul, c.alpha, c.y)), "That is αᵢyᵢ. A multiplier is never negative."),
                    (
                        [2 * a for a in c.alpha],
                        "That fits the objective ‖w‖². Ours is ½‖w‖², so Σαᵢyᵢxᵢ = w, not 2w.",
                    ),
                )
            ),
        ),
        Step(
            "Compute the primal and the dual objective. What does the comparison prove?",
            rf"The primal is $\frac12\|w\|^2 = {tex(w2 / 2)}$. The dual is $\sum_i \alpha_i - "
            r"\frac12\left\|\sum_i \alpha_iy_ix_i\right\|^2 = "
            f"{added((sum(c.alpha), -w2 / 2))}$. No feasible dual value exceeds a feasible primal "
            "value, by weak duality, so a duality gap of zero proves that both are optimal.",
            marks=2,
            result=result(
                field(
                    "Primal objective", w2 / 2, (w2, "The primal objective is ½‖w‖², with the ½.")
                ),
                field(
                    "Dual objective",
                    sum(c.alpha) - w2 / 2,
                    (sum(c.alpha), "That is only Σαᵢ: subtract ½‖w‖²."),
                    (sum(c.alpha) + w2 / 2, "The quadratic term is subtracted, not added."),
                    (sum(c.alpha) - w2, "The quadratic term has a factor ½."),
                ),
            ),
        ),
        Step(
            rf"A student proposes $\alpha' = {tex(rival)}$. Is it dual feasible? Is it optimal?",
            r"It is feasible: $\alpha' \ge 0$, and the entries of each class add up to 1. But "
            rf"$\sum_i \alpha'_iy_ix_i = {tex(rival_w)}$, so its dual value is $2 - \frac12 \cdot "
            f"{tex(dot(rival_w, rival_w))} = {tex(rival_value)}$, less than ${tex(w2 / 2)}$. "
            "Feasibility and the right support vectors do not make it optimal.",
            marks=3,
            result=result(
                verdict(
                    "Is α′ dual feasible?",
                    True,
                    if_no="Feasibility asks only for α′ ≥ 0 and Σα′ᵢyᵢ = 0, not that α′ gives the "
                    "optimal w.",
                ),
                field(
                    "Dual objective at α′",
                    rival_value,
                    (
                        sum(rival) - w2 / 2,
                        "You kept the optimal w. Compute Σα′ᵢyᵢxᵢ from α′ itself.",
                    ),
                    (sum(rival) - dot(rival_w, rival_w), "The quadratic term has a factor ½."),
                ),
                verdict(
                    "Is α′ optimal?",
                    False,
                    if_yes="The right support vectors are not enough: compare the dual objectives.",
                ),
            ),
        ),
    )
    return Problem(setting, steps, c.checks)
