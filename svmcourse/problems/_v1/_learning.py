"""Problems on risk, shattering and regularisation."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from sklearn.linear_model import Lasso, Ridge

from svmcourse import theory

from .._content import Check, Line, Mark, Picture, Problem, Step
from .._maths import added, by_point, combination, dot, listed, signs, tex
from .._results import field, result, verdict
from .._stream import Point, Stream

Box = tuple[int, int, int, int]


def _around(points: Sequence[Point]) -> Box:
    first, second = zip(*points, strict=True)
    return min(first), max(first), min(second), max(second)


def _label(box: Box, x: Point) -> int:
    return 1 if box[0] <= x[0] <= box[1] and box[2] <= x[1] <= box[3] else -1


def _area(box: Box) -> int:
    return (box[1] - box[0]) * (box[3] - box[2])


def _written(box: Box) -> str:
    return rf"[{box[0]}, {box[1]}] \times [{box[2]}, {box[3]}]"


def _outline(box: Box, dashed: bool) -> list[Line]:
    corners = [(box[0], box[2]), (box[1], box[2]), (box[1], box[3]), (box[0], box[3])]
    return [Line(corners[i - 1], corners[i], dashed) for i in range(4)]


def risk(rng: Stream) -> Problem | None:
    (left, bottom), (right, top) = rng.point(1, 3), rng.point(7, 8)
    target = left, right, bottom, top
    grid = [(a, b) for a in range(1, 10) for b in range(1, 10)]
    inner = rng.sample([(a, b) for a, b in grid if left < a < right and bottom < b < top], 4)
    X = rng.shuffled(inner + rng.sample([x for x in grid if _label(target, x) < 0], 4))
    y, fit = [_label(target, x) for x in X], _around(inner)
    rival = left + rng.integer(1, 3), rng.integer(right + 1, 10), rng.integer(0, bottom), top - 1
    shared = rival[0], right, bottom, rival[3]
    wrong = [i for i, x in enumerate(X) if _label(rival, x) != y[i]]
    if _area(fit) < 4 or not wrong:
        return None
    fit_risk = Fraction(_area(target) - _area(fit), 100)
    rival_risk = Fraction(_area(target) + _area(rival) - 2 * _area(shared), 100)
    eta = Fraction(1, rng.choice((4, 5, 10)))
    noisy = eta + (1 - 2 * eta) * fit_risk

    def checks() -> Iterator[Check]:
        c, g = (theory.Rectangle(*(side / 10 for side in box)) for box in (target, rival))
        scaled = [(a / 10, b / 10) for a, b in X]
        h = theory.tightest_rectangle(scaled, y)
        yield "risk of the fit", fit_risk, theory.UniformProblem(c).risk(h)
        yield "risk of g", rival_risk, theory.UniformProblem(c).risk(g)
        yield "empirical risk of g", Fraction(len(wrong), 8), g.empirical_risk(scaled, y)
        yield "risk under noise", noisy, theory.UniformProblem(c, float(eta)).risk(h)

    setting = (
        r"A point $x$ is uniform on the square $[0, 10]^2$. Its label is $+1$ in the target "
        rf"rectangle ${_written(target)}$ and $-1$ elsewhere. Rectangles include their edges. "
        "Here is a sample.",
        by_point({"x_i": X, "y_i": signs(y)}),
    )
    steps = (
        Step(
            r"Find the smallest axis-aligned rectangle $h$ with $\hat R(h) = 0$, and its true "
            "risk $R(h)$.",
            rf"It is the bounding box of the positive points, $h = {_written(fit)}$. It lies "
            "inside the target, so it errs exactly on the part of the target that it misses: "
            rf"$R(h) = ({_area(target)} - {_area(fit)})/100 = {tex(fit_risk)}$.",
            Picture(
                "The sample, the target (dashed) and the tightest fit (solid).",
                0,
                10,
                [Mark(x, y[i], str(i + 1)) for i, x in enumerate(X)],
                _outline(target, True) + _outline(fit, False),
            ),
            marks=3,
            result=result(
                field(
                    "Edges of h: left, right, bottom, top",
                    list(fit),
                    (
                        list(target),
                        "That is the target. A smaller rectangle also fits: the bounding box of "
                        "the positive points.",
                    ),
                ),
                field(
                    "True risk R(h)",
                    fit_risk,
                    (0, "That is the empirical risk. The true risk counts the area that h misses."),
                    (100 * fit_risk, "That is an area: divide it by the area of the square."),
                    (
                        100 * fit_risk / _area(target),
                        "You divided by the area of the target, but x is uniform on the square.",
                    ),
                ),
            ),
        ),
        Step(
            rf"Compute $\hat R(g)$ and $R(g)$ for the rectangle $g = {_written(rival)}$.",
            f"It misclassifies {listed(f'$x_{i + 1}$' for i in wrong)}, so "
            rf"$\hat R(g) = {tex(Fraction(len(wrong), 8))}$. It errs on the points that lie in "
            rf"just one of $g$ and the target. They share ${_written(shared)}$, so $R(g) = "
            rf"({_area(rival)} + {_area(target)} - 2 \cdot {_area(shared)})/100 = "
            f"{tex(rival_risk)}$.",
            marks=3,
            result=result(
                field(
                    "Empirical risk of g",
                    Fraction(len(wrong), 8),
                    (len(wrong), "That is the number of errors: divide it by the sample size."),
                ),
                field(
                    "True risk R(g)",
                    rival_risk,
                    (
                        Fraction(_area(target) - _area(shared), 100),
                        "That counts only what g misses. It also errs where it exceeds the target.",
                    ),
                    (
                        Fraction(_area(rival) - _area(shared), 100),
                        "That counts only where g exceeds the target. It also misses a part of it.",
                    ),
                    (
                        rival_risk + Fraction(_area(shared), 100),
                        "That is the union, but g is right on the part that they share.",
                    ),
                ),
            ),
        ),
        Step(
            rf"From now on each label is flipped with probability $\eta = {tex(eta)}$, "
            "independently of $x$. What is the risk of the same $h$, and what is the Bayes risk?",
            r"Where $h$ agrees with the target it errs with probability $\eta$, and elsewhere with "
            rf"probability $1 - \eta$. So $R(h) = {tex(eta)} \cdot {tex(1 - fit_risk)} + "
            rf"{tex(1 - eta)} \cdot {tex(fit_risk)} = {tex(noisy)}$. The target still predicts the "
            f"likelier label at every point, so the Bayes risk is its risk, ${tex(eta)}$.",
            marks=2,
            result=result(
                field(
                    "R(h) under noise",
                    noisy,
                    (
                        eta + fit_risk,
                        "The two errors do not add: where h is wrong, a flip makes it right.",
                    ),
                    (fit_risk, "That is the risk without noise."),
                ),
                field("Bayes risk", eta, (0, "Even the target errs whenever a label is flipped.")),
            ),
        ),
    )
    return Problem(setting, steps, checks)


def shattering(rng: Stream) -> Problem | None:
    X = list(zip(rng.sample(range(1, 9), 5), rng.sample(range(1, 9), 5), strict=True))

    def trapped(positives: Sequence[int], among: int = 5) -> tuple[Box, list[int]]:
        box = _around([X[i] for i in positives])
        return box, [i for i in range(among) if i not in positives and _label(box, X[i]) > 0]

    chosen = [sorted(rng.sample(range(5), 3)) for _ in range(2)]
    boxes = [trapped([j for j in range(4) if j != i], 4) for i in range(4)]
    blocked = [(box, inside[0]) for box, inside in boxes if inside]
    if bool(trapped(chosen[0])[1]) == bool(trapped(chosen[1])[1]):
        return None
    if blocked and rng.integer(0, 3):  # Few sets are shattered: even the odds.
        return None
    m = rng.integer(6, 10)
    terms = [comb(m, i) for i in range(5)]

    def labelling(positives: Sequence[int]) -> Step:
        box, inside = trapped(positives)
        return Step(
            f"Does some rectangle label {listed(f'$x_{i + 1}$' for i in positives)} positive and "
            "the other two points negative?",
            f"No. A rectangle that holds these three holds their bounding box ${_written(box)}$, "
            f"and with it $x_{inside[0] + 1}$."
            if inside
            else f"Yes. Their bounding box ${_written(box)}$ holds neither of the other two.",
            marks=2,
            result=result(
                verdict(
                    "Is there such a rectangle?",
                    not inside,
                    if_yes="Any rectangle that holds the three holds their whole bounding box: "
                    "test the other two points against it.",
                    if_no="One rectangle that fails proves nothing. Try the smallest, the "
                    "bounding box of the three.",
                )
            ),
        )

    def checks() -> Iterator[Check]:
        for positives in chosen:
            y = [1 if i in positives else -1 for i in range(5)]
            yield "labelling", not trapped(positives)[1], theory.is_achievable(X, y, "rectangles")
        yield "shattering", not blocked, theory.shatters(X[:4], "rectangles")
        yield "Sauer's bound", sum(terms), theory.sauer_bound(m, 4)

    setting = (
        r"The class $\mathcal H$ holds the axis-aligned rectangles of the plane, each of which "
        "says $+1$ inside and on its edges. Its VC dimension is 4.",
        by_point({"x_i": X}),
    )
    steps = (
        *map(labelling, chosen),
        Step(
            r"Does $\mathcal H$ shatter $\{x_1, x_2, x_3, x_4\}$?",
            f"No. The point $x_{blocked[0][1] + 1}$ lies in ${_written(blocked[0][0])}$, the "
            "bounding box of the other three, so it cannot be the only negative one. A VC "
            "dimension of 4 says that some set of four points is shattered, not that all are."
            if blocked
            else "Yes. One of the four is leftmost, another rightmost, a third lowest and the last "
            "highest, so each lies outside the bounding box of the other three. For any "
            "labelling, the bounding box of the positive points then holds no negative one; if "
            "none is positive, take a rectangle far away.",
            marks=3,
            result=result(
                verdict(
                    "Are the four points shattered?",
                    not blocked,
                    if_yes="A VC dimension of 4 says that some four points are shattered, not "
                    "that any four are.",
                    if_no="A labelling fails only if a negative point lies in the bounding box of "
                    "the positive ones, and here none can.",
                )
            ),
        ),
        Step(
            rf"Use Sauer's lemma to bound the number of labellings that $\mathcal H$ achieves on "
            f"{m} points.",
            rf"At most $\sum_{{i=0}}^4 \binom{{{m}}}{{i}} = {added(terms)}$, out of "
            f"$2^{{{m}}} = {2**m}$.",
            marks=1,
            result=result(
                field(
                    "Sauer's bound",
                    sum(terms),
                    (sum(terms[1:]), "The sum starts at i = 0."),
                    (sum(terms[:-1]), "The sum includes the term i = 4, the VC dimension."),
                    (terms[-1], "That is only the last term of the sum."),
                    (2**m, "That counts all labellings, achieved or not."),
                )
            ),
        ),
    )
    return Problem(setting, steps, checks)


def ridge_lasso(rng: Stream) -> Problem | None:
    x = sorted(rng.sample((-2, -1, 1, 2, 3), 3))
    y = [rng.integer(-4, 4) for _ in x]
    xx, xy, lam = dot(x, x), dot(x, y), 2 * rng.integer(1, 5)
    if 2 * abs(xy) <= lam:
        return None
    side = 1 if xy > 0 else -1
    ridge, lasso = Fraction(xy, xx + lam), Fraction(xy - side * lam // 2, xx)

    def checks() -> Iterator[Check]:
        X = [[value] for value in x]
        yield "ridge", ridge, Ridge(lam, fit_intercept=False).fit(X, y).coef_
        for penalty, w in ((lam, lasso), (2 * abs(xy), 0), (2 * abs(xy) - 1, side / (2 * xx))):
            yield "lasso", w, Lasso(penalty / 6, fit_intercept=False).fit(X, y).coef_

    setting = (
        r"We fit $f(x) = wx$ to three points, with the loss $L(w) = \sum_i (y_i - wx_i)^2$.",
        by_point({"x_i": x, "y_i": y}),
    )
    steps = (
        Step(
            "Expand $L(w)$ and find its minimiser.",
            rf"With $\sum x_i^2 = {xx}$, $\sum x_iy_i = {xy}$ and $\sum y_i^2 = {dot(y, y)}$, we "
            f"have $L(w) = {combination((xx, -2 * xy, dot(y, y)), ('w^2', 'w', ''))}$. Its "
            f"derivative vanishes at $w = {tex(Fraction(xy, xx))}$.",
            marks=2,
            result=result(
                field(
                    "Minimiser w of L",
                    Fraction(xy, xx),
                    (
                        Fraction(xy, dot(y, y)),
                        "That regresses x on y: divide by Σxᵢ², not by Σyᵢ².",
                    ),
                    (Fraction(xy, 2 * xx), "The cross term of the square is −2wΣxᵢyᵢ, with a 2."),
                )
            ),
        ),
        Step(
            rf"Minimise $L(w) + \lambda w^2$ (ridge) for $\lambda = {lam}$.",
            rf"The derivative is ${combination((2 * xx, -2 * xy), ('w', ''))} + 2\lambda w$, which "
            rf"vanishes at $w = {xy}/({xx} + \lambda) = {tex(ridge)}$.",
            marks=2,
            result=result(
                field(
                    "Ridge solution w",
                    ridge,
                    (Fraction(xy, xx), "That leaves out the penalty."),
                    (Fraction(xy, xx + lam // 2), "The derivative of λw² is 2λw, not λw."),
                    (
                        Fraction(xy, xx + 2 * lam),
                        "The 2 of 2λw cancels with the 2 in the derivative of L.",
                    ),
                    (Fraction(xy, xx + 3 * lam), "L is the sum of the squares, not their mean."),
                )
            ),
        ),
        Step(
            rf"Minimise $L(w) + \lambda |w|$ (lasso) for $\lambda = {lam}$.",
            f"For $w {'>' if side > 0 else '<'} 0$ the derivative is "
            rf"${combination((2 * xx, -2 * xy, side), ('w', '', ' ')).rstrip()} \lambda$. It "
            f"vanishes at $w = {tex(lasso)}$, which has the sign assumed. The objective is convex, "
            "so this is its minimiser.",
            marks=3,
            result=result(
                field(
                    "Lasso solution w",
                    lasso,
                    (
                        Fraction(xy - side * lam, xx),
                        "The derivative of L has a factor 2 and that of λ|w| has none, so Σxᵢyᵢ "
                        "shrinks by λ/2.",
                    ),
                    (
                        Fraction(xy + side * lam // 2, xx),
                        "The derivative of |w| is the sign of w: the penalty pulls w towards 0.",
                    ),
                    (ridge, "That is the ridge solution, for the penalty λw²."),
                )
            ),
        ),
        Step(
            r"For which $\lambda \ge 0$ does each method give exactly $w = 0$?",
            rf"Ridge never does, since ${xy}/({xx} + \lambda) \ne 0$. The lasso objective has the "
            rf"slopes ${-2 * xy} - \lambda$ just left of 0 and ${-2 * xy} + \lambda$ just right of "
            r"it. So 0 is the minimiser when the first is at most 0 and the second at least 0: "
            rf"for $\lambda \ge {2 * abs(xy)}$.",
            marks=2,
            result=result(
                verdict(
                    "Does ridge give w = 0 for some λ?",
                    False,
                    if_yes="Ridge tends to 0 as λ grows, but its numerator never changes.",
                ),
                field(
                    "Least λ at which either method gives w = 0",
                    2 * abs(xy),
                    (abs(xy), "The slope of L at 0 is −2Σxᵢyᵢ, with a 2."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)
