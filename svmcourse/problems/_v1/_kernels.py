"""Problems on the kernel trick, and on which functions are kernels."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import comb, cos, exp, inf, prod
from typing import Any, NamedTuple

import numpy as np

from svmcourse.kernels import Polynomial, check_kernel, from_function

from .._content import Check, Problem, Step
from .._maths import (
    added,
    by_point,
    combination,
    dot,
    factor,
    listed,
    matrix,
    minus,
    root,
    signs,
    simple,
    tex,
)
from .._results import field, result, verdict
from .._stream import Stream
from .._verify import svm


def feature_map(rng: Stream) -> Problem | None:
    c, x, z = rng.integer(1, 3), rng.point(-2, 3), rng.point(-2, 3)
    d, p = rng.integer(3, 5), rng.integer(2, 3)
    if x == z or 0 in (*x, *z):
        return None
    kxz, kxx, kzz = ((dot(u, v) + c) ** 2 for u, v in ((x, z), (x, x), (z, z)))
    weights = 1, 1, 2, 2 * c, 2 * c, c**2
    first, second = ((a * a, b * b, a * b, a, b, 1) for a, b in (x, z))
    terms = [w * a * b for w, a, b in zip(weights, first, second, strict=True)]
    products = "x_1^2z_1^2", "x_2^2z_2^2", "x_1x_2z_1z_2", "x_1z_1", "x_2z_2", ""

    def features(values: Sequence[int]) -> str:
        pairs = zip(values, weights, strict=True)
        return tex(["-" * (v < 0) + root(w * v**2) for v, w in pairs])

    def checks() -> Iterator[Check]:
        K = Polynomial(2, offset=c)([x, z])
        yield "Gram matrix", [kxx, kxz, sum(terms), kzz], K
        cloud = np.random.default_rng(0).normal(size=(80, d))
        ranks = [np.linalg.matrix_rank(Polynomial(p, offset=o)(cloud)) for o in (c, 0)]
        yield "dimensions", [comb(d + p, p), comb(d + p - 1, p)], ranks

    setting = (rf"On $\mathbb R^2$, let $k(x, z) = (\langle x, z\rangle + {c})^2$.",)
    steps = (
        Step(
            r"Find a feature map $\varphi$ into $\mathbb R^6$ with $k(x, z) = \langle \varphi(x), "
            r"\varphi(z)\rangle$.",
            f"Expanding, $k(x, z) = {combination(weights, products)}$. Give the "
            "square root of each "
            "coefficient to $x$, and again to $z$:",
            rf"$$\varphi(x) = \left(x_1^2,\ x_2^2,\ \sqrt2\,x_1x_2,\ {root(2 * c)}\,x_1,\ "
            rf"{root(2 * c)}\,x_2,\ {c}\right).$$",
            "Any rotation of this map serves as well.",
            marks=3,
            result=result(
                field(
                    "Coefficient of x₁x₂z₁z₂ in k(x, z), expanded",
                    weights[2],
                    (1, "A square has each cross term twice."),
                ),
                field(
                    "Coefficient of x₁z₁", weights[3], (c, "A square has each cross term twice.")
                ),
                field("Constant term", weights[5], (c, "The offset is squared too.")),
            ),
        ),
        Step(
            f"Compute $k(x, z)$ for $x = {tex(x)}$ and $z = {tex(z)}$, directly and through "
            r"$\varphi$.",
            rf"Directly, $({dot(x, z)} + {c})^2 = {kxz}$. The features are $\varphi(x) = "
            rf"{features(first)}$ and $\varphi(z) = {features(second)}$, whose inner product is "
            f"${added(terms)}$.",
            marks=2,
            result=result(
                field(
                    "k(x, z)",
                    kxz,
                    (dot(x, z) + c, "That is before the square."),
                    (dot(x, z) ** 2 + c, "The offset is added before the square is taken."),
                    (
                        dot(first, second),
                        "Your features lack the square roots of the coefficients.",
                    ),
                )
            ),
        ),
        Step(
            r"For these points, compute $\|\varphi(x) - \varphi(z)\|^2$ from values of $k$ alone.",
            rf"It is $k(x, x) - 2k(x, z) + k(z, z) = {kxx} - 2 \cdot {kxz} + {kzz} = "
            f"{kxx - 2 * kxz + kzz}$.",
            marks=2,
            result=result(
                field(
                    "‖φ(x) − φ(z)‖²",
                    kxx - 2 * kxz + kzz,
                    (kxx - kxz + kzz, "The cross term is −2k(x, z), with a 2."),
                    (kxx + 2 * kxz + kzz, "That is ‖φ(x) + φ(z)‖²: the cross term is subtracted."),
                    (dot(minus(x, z), minus(x, z)), "That is ‖x − z‖², in the input space."),
                )
            ),
        ),
        Step(
            rf"On $\mathbb R^{d}$, how many distinct monomials serve as features for $(\langle x, "
            rf"z\rangle + {c})^{p}$? How many for $\langle x, z\rangle^{p}$?",
            f"Here $d = {d}$ and $p = {p}$. "
            rf"The first has all those of degree at most {p}: $\binom{{d + p}}{{p}} = "
            rf"\binom{{{d + p}}}{{{p}}} = {comb(d + p, p)}$. The second has those of degree "
            rf"exactly {p}: $\binom{{d + p - 1}}{{p}} = \binom{{{d + p - 1}}}{{{p}}} = "
            f"{comb(d + p - 1, p)}$.",
            marks=2,
            result=result(
                field(
                    "Number of monomials with the offset",
                    comb(d + p, p),
                    (comb(d + p - 1, p), "With an offset, the lower degrees count too."),
                    (comb(d + p, p) - 1, "The constant is a monomial too."),
                    ((d + 1) ** p, "That counts x₁x₂ and x₂x₁ as two monomials."),
                ),
                field(
                    "Number of monomials without it",
                    comb(d + p - 1, p),
                    (comb(d + p, p), "Without an offset, only the top degree appears."),
                    (comb(d, p), "A monomial may repeat a variable, as x₁² does."),
                    (d**p, "That counts x₁x₂ and x₂x₁ as two monomials."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)


def kernel_svm(rng: Stream) -> Problem | None:
    x, side, c = sorted(rng.sample(range(-3, 4), 3)), rng.sign(), rng.integer(1, 2)
    y = [side, -side, side]
    # f = side + A (x − x₁)(x − x₃), and stationarity is a Vandermonde system in the αᵢyᵢ.
    A = Fraction(2 * side, (x[1] - x[0]) * (x[2] - x[1]))
    B, b = -A * (x[0] + x[2]), side + A * x[0] * x[2]
    others = [x[:i] + x[i + 1 :] for i in range(3)]
    alpha = [
        y[i] * (A - B / (2 * c) * sum(others[i])) / prod(x[i] - v for v in others[i])
        for i in range(3)
    ]
    new = rng.choice([v for v in range(-3, 4) if v not in x])
    decision, values = A * new**2 + B * new + b, [(v * new + c) ** 2 for v in x]
    if min(alpha) <= 0 or not simple(alpha, 36) or not decision:
        return None
    names = r"\alpha_1", r"\alpha_2", r"\alpha_3"
    stationarity = (
        f"{combination((y[i] * weight * x[i] ** n for i in range(3)), names)} = {tex(total)}"
        for weight, n, total in ((1, 2, A), (2 * c, 1, B), (1, 0, 0))
    )
    on_margin = (f"{combination((x[i] ** 2, x[i], 1), 'ABb')} = {y[i]}" for i in range(3))

    def checks() -> Iterator[Check]:
        model = svm([[v] for v in x], y, C=inf, kernel=Polynomial(2, offset=c))
        yield "alpha", alpha, model.alpha_
        yield "b", b, model.intercept_
        yield "decision value", decision, model.decision_function([[new]])

    setting = (
        "No threshold separates these three points on the line. We train a hard-margin SVM with "
        f"the kernel $k(x, z) = (xz + {c})^2$; all three turn out to be support vectors.",
        by_point({"x_i": x, "y_i": signs(y)}),
    )
    steps = (
        Step(
            "Show that the decision function has the form $f(x) = Ax^2 + Bx + b$, and find $A$, "
            "$B$ and $b$.",
            rf"Expand $f(x) = \sum_i \alpha_iy_i(x_ix + {c})^2 + b$. The constant terms of the sum "
            r"cancel, because $\sum_i \alpha_iy_i = 0$. That leaves $A = \sum_i \alpha_iy_ix_i^2$ "
            rf"and $B = {2 * c}\sum_i \alpha_iy_ix_i$. Each support vector has $f(x_i) = y_i$:",
            "$$" + r", \qquad ".join(on_margin) + ".$$",
            f"So $f(x) = {combination((A, B, b), ('x^2', 'x', ''))}$.",
            marks=4,
            result=result(
                field(
                    "A, B and b",
                    [A, B, b],
                    ([-A, -B, -b], "The signs are reversed: a support vector has f(xᵢ) = yᵢ."),
                )
            ),
        ),
        Step(
            r"Find $\alpha$.",
            r"The expressions for $A$ and $B$, and $\sum_i \alpha_iy_i = 0$, read",
            "$$" + r", \qquad ".join(stationarity) + ".$$",
            rf"So $\alpha = {tex(alpha)}$. All three are positive, so the KKT conditions hold.",
            marks=3,
            result=result(
                field(
                    "α₁, α₂, α₃",
                    alpha,
                    (
                        [a * label for a, label in zip(alpha, y, strict=True)],
                        "That is αᵢyᵢ. A multiplier is never negative.",
                    ),
                )
            ),
        ),
        Step(
            rf"Classify $x = {new}$ from $\alpha$, $b$ and kernel values, and check with part (a).",
            f"The kernel values $k(x_i, {new})$ are ${tex(values)}$, so $f({new}) = "
            rf"\sum_i \alpha_iy_ik(x_i, {new}) + b = "
            f"{added([*(alpha[i] * y[i] * values[i] for i in range(3)), b])}$. The polynomial "
            rf"gives the same: ${tex(A)} \cdot {new**2} + {factor(B)} \cdot {factor(new)} + "
            f"{factor(b)} = {tex(decision)}$. The label is ${1 if decision > 0 else -1:+d}$.",
            marks=2,
            result=result(
                field(
                    "Decision value f(x)",
                    decision,
                    (decision - b, "That leaves out the offset b."),
                    (dot(alpha, values) + b, "Each term αᵢk(xᵢ, x) is multiplied by its label yᵢ."),
                ),
                field(
                    "Label of x (1 or −1)",
                    1 if decision > 0 else -1,
                    (-1 if decision > 0 else 1, "The label is the sign of f(x), offset included."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)


class _Candidate(NamedTuple):
    """A function, with a proof that it is a kernel or with points and a vector that refute it."""

    formula: str
    k: Callable[[Any, Any], Any]
    proof: str = ""
    points: Sequence[int] = ()
    witness: Sequence[int] = ()

    def on_rows(self, x: Sequence[float], z: Sequence[float]) -> float:
        return self.k(x[0], z[0])

    def gram(self) -> list[list[int]]:
        return [[int(self.k(x, z)) for z in self.points] for x in self.points]

    def form(self) -> int:
        return dot(self.witness, [dot(row, self.witness) for row in self.gram()])

    def step(self) -> Step:
        return Step(
            f"$k(x, z) = {self.formula}$",
            f"A kernel. {self.proof}"
            if self.proof
            else f"Not a kernel. On the points {listed(f'${x}$' for x in self.points)} "
            "the Gram matrix is $K = "
            rf"{matrix(self.gram())}$, and $c = {tex(self.witness)}$ gives $c^\top Kc = "
            f"{self.form()} < 0$.",
            marks=2,
            result=result(
                verdict(
                    "Is it a positive definite kernel?",
                    self.proof,
                    if_yes="Symmetry is not enough: every Gram matrix must be positive "
                    "semidefinite. Try two or three small whole numbers.",
                    if_no="A minus sign or a negative value refutes nothing; only cᵀKc < 0 does. "
                    "Look for a feature map or a closure property.",
                )
            ),
        )


def _valid(a: int) -> list[_Candidate]:
    return [
        _Candidate(
            f"{a} + xz + x^3z^3",
            lambda x, z: a + x * z + (x * z) ** 3,
            rf"It is the inner product of the features $\varphi(x) = ({root(a)}, x, x^3)$.",
        ),
        _Candidate(
            rf"\exp(xz/{a})",
            lambda x, z: exp(x * z / a),
            f"$xz/{a}$ is a positive multiple of the linear kernel, and the exponential of a "
            "kernel is a kernel.",
        ),
        _Candidate(
            rf"\cos({a}x - {a}z)",
            lambda x, z: cos(a * (x - z)),
            rf"It equals $\cos {a}x \cos {a}z + \sin {a}x \sin {a}z$, the inner product of the "
            rf"features $\varphi(x) = (\cos {a}x, \sin {a}x)$. A kernel may take negative values.",
        ),
        _Candidate(
            rf"xz\exp\left(-{a}(x - z)^2\right)",
            lambda x, z: x * z * exp(-a * (x - z) ** 2),
            "It is the product of the linear kernel and a Gaussian kernel.",
        ),
        _Candidate(
            f"(x - {a})(z - {a})",
            lambda x, z: (x - a) * (z - a),
            rf"It is $\varphi(x)\varphi(z)$ for the single feature $\varphi(x) = x - {a}$.",
        ),
        _Candidate(
            f"{a}^{{x + z}}",
            lambda x, z: a ** (x + z),
            rf"It is $\varphi(x)\varphi(z)$ for the single feature $\varphi(x) = {a}^x$.",
        ),
        _Candidate(
            f"(xz + {a})^2 - {a**2}",
            lambda x, z: (x * z + a) ** 2 - a**2,
            f"Despite the minus sign, it expands to $(xz)^2 + {2 * a}xz$, a polynomial in the "
            "linear kernel with non-negative coefficients.",
        ),
    ]


def _invalid(a: int) -> list[_Candidate]:
    return [
        _Candidate(f"(xz - {a})^2", lambda x, z: (x * z - a) ** 2, "", (0, 1), (1, -1)),
        _Candidate(f"{a} + (x - z)^2", lambda x, z: a + (x - z) ** 2, "", (0, 1), (1, -1)),
        _Candidate(rf"\max(x, z, {a})", lambda x, z: max(x, z, a), "", (a, a + 1), (1, -1)),
        _Candidate(
            f"x^2 + z^2 + {a}xz", lambda x, z: x**2 + z**2 + a * x * z, "", (0, 1), (a + 1, -1)
        ),
        _Candidate(f"x^2z^2 - {a}xz", lambda x, z: x * z * (x * z - a), "", (-1, 1), (1, -1)),
        _Candidate(
            rf"1 \text{{ if }} |x - z| \le {a}, \text{{ and }} 0 \text{{ otherwise}}",
            lambda x, z: float(abs(x - z) <= a),
            "",
            (0, a, 2 * a),
            (1, -1, 1),
        ),
    ]


def kernel_or_not(rng: Stream) -> Problem:
    n = rng.integer(2, 3)
    chosen = rng.shuffled(
        rng.sample(_valid(rng.integer(2, 5)), n) + rng.sample(_invalid(rng.integer(2, 5)), 5 - n)
    )

    def checks() -> Iterator[Check]:
        for candidate in chosen:
            points = np.array(candidate.points or np.linspace(-3, 3, 13), dtype=float)[:, None]
            kernel = from_function(candidate.on_rows)
            yield candidate.formula, bool(candidate.proof), check_kernel(kernel, points).is_psd
            yield "witness", not candidate.proof, candidate.form() < 0

    setting = (
        r"Which of these functions are positive definite kernels on $\mathbb R$? For a kernel, "
        r"give a feature map or the closure properties that build it. "
        r"Otherwise give points, and a vector $c$ with $c^\top Kc < 0$ "
        "for their Gram matrix $K$.",
    )
    return Problem(setting, [candidate.step() for candidate in chosen], checks)
