"""Problems that work on a Gram matrix alone."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt

import numpy as np

from svmcourse import KernelPCA, selection
from svmcourse.kernels import Linear

from .._content import Check, Problem, Step
from .._maths import added, by_point, decimal, dot, factor, matrix, root, signs, tex
from .._results import field, result
from .._stream import Stream


def kernel_pca(rng: Stream) -> Problem | None:
    u, centre, new = rng.choice(((1, 0), (1, 1), (1, -1))), rng.point(-2, 2), rng.point(-3, 3)
    short, long = sorted(rng.sample((1, 2, 3), 2))
    arms = (long * u[0], long * u[1]), (-short * u[1], short * u[0])
    centred = [(s * a, s * b) for a, b in arms for s in (1, -1)]
    X = [(a + centre[0], b + centre[1]) for a, b in centred]
    K, centred_K = ([[dot(p, q) for q in points] for p in points] for points in (X, centred))
    means, values = [sum(row) // 4 for row in K], [dot(x, new) for x in X]
    first, second = (2 * dot(arm, arm) for arm in arms)
    contrast = values[0] - values[1] - (means[0] - means[1])
    if means[0] == means[1] or not contrast:
        return None
    coordinate = "-" * (contrast < 0) + root(Fraction(contrast**2, 2 * first))

    def checks() -> Iterator[Check]:
        model = KernelPCA(n_components=2, kernel="precomputed").fit(np.array(K, dtype=float))
        yield "eigenvalues", [first, second], model.eigenvalues_
        own, other = model.transform(np.array([K[0], values], dtype=float))[:, 0]
        yield "coordinate", contrast / (2 * first) ** 0.5, other * np.sign(own)

    setting = ("All that we know of four objects is their Gram matrix", f"$$K = {matrix(K)}.$$")
    steps = (
        Step(
            r"Compute the Gram matrix $\tilde K$ of the centred feature vectors.",
            rf"The row means are $r = {tex(means)}$, and their mean is $\bar r = "
            rf"{sum(means) // 4}$."
            r" Then $\tilde K_{ij} = K_{ij} - r_i - r_j + \bar r$:",
            rf"$$\tilde K = {matrix(centred_K)}.$$",
            marks=3,
            result=result(
                field(
                    "Centred Gram matrix",
                    centred_K,
                    (
                        [[entry - sum(means) // 4 for entry in row] for row in centred_K],
                        "After subtracting both row means, add back the mean of all entries.",
                    ),
                )
            ),
        ),
        Step(
            r"Find the non-zero eigenvalues of $\tilde K$, with unit eigenvectors. What share of "
            "the variance lies along the first principal component?",
            rf"Each block has rank one: $\lambda_1 = {first}$ with $v = (1, -1, 0, 0)/\sqrt2$, and "
            rf"$\lambda_2 = {second}$ with $(0, 0, 1, -1)/\sqrt2$. The share is $\lambda_1/"
            rf"(\lambda_1 + \lambda_2) = {tex(Fraction(first, first + second))}$.",
            marks=3,
            result=result(
                field(
                    "Largest eigenvalue λ₁",
                    first,
                    (first // 2, "That is a diagonal entry. The block's eigenvalue is its trace."),
                    (Fraction(first, 4), "That is the variance, λ₁/m."),
                ),
                field(
                    "Second eigenvalue λ₂",
                    second,
                    (second // 2, "That is a diagonal entry. The block's eigenvalue is its trace."),
                    (Fraction(second, 4), "That is the variance, λ₂/m."),
                ),
                field(
                    "Share of the variance on the first component",
                    Fraction(first, first + second),
                    (
                        Fraction(first**2, first**2 + second**2),
                        "The variances are proportional to the eigenvalues, not to their squares.",
                    ),
                ),
            ),
        ),
        Step(
            f"A new object has the kernel values ${tex(values)}$ with the four. Find its "
            "coordinate on that component, oriented so that object 1 has a positive one.",
            r"The coordinate is $\sum_i v_i\tilde k_i/\sqrt{\lambda_1}$, where $\tilde k_i = k_i - "
            r"r_i - \bar k + \bar r$ centres the new values $k_i$, whose mean is $\bar k$. The "
            r"last two terms drop out, because $\sum_i v_i = 0$. That leaves",
            r"$$\frac{(k_1 - r_1) - (k_2 - r_2)}{\sqrt{2\lambda_1}} = "
            rf"\frac{{{values[0] - means[0]} - {factor(values[1] - means[1])}}}"
            rf"{{\sqrt{{{2 * first}}}}} = {coordinate}.$$",
            marks=3,
            result=result(
                field(
                    "Coordinate on the first component",
                    contrast / sqrt(2 * first),
                    (
                        (values[0] - values[1]) / sqrt(2 * first),
                        "The new kernel values must be centred too.",
                    ),
                    (contrast / sqrt(2), "Divide by √λ₁, so that the axis has unit length."),
                    (contrast / sqrt(first), "The eigenvector must have unit length."),
                )
            ),
        ),
    )
    return Problem(setting, steps, checks)


def alignment(rng: Stream) -> Problem | None:
    y = 1, 1, -1, -1
    u, v = ([rng.integer(-3, 3) for _ in range(3)] for _ in range(2))
    u, v = [*u, -sum(u)], [*v, -sum(v)]
    if max(map(abs, u + v)) > 3 or dot(u, v) or not dot(u, y) or not dot(v, y):
        return None
    fits, norms = [dot(f, y) ** 2 for f in (u, v)], [dot(f, f) for f in (u, v)]
    alone = [Fraction(fit, 4 * norm) for fit, norm in zip(fits, norms, strict=True)]
    if alone[0] == alone[1] or norms[0] == norms[1]:
        return None
    together = decimal(sum(fits)) / (4 * decimal(dot(norms, norms)).sqrt())
    ratio, best = alone[1] * norms[0] / (alone[0] * norms[1]), dot(alone, alone)

    if max(ratio.as_integer_ratio()) > 30:
        return None
    # At the weight 1, the maximum is the answer to part (b).
    more = "prove that no other does as well" if ratio == 1 else "that maximum"

    def checks() -> Iterator[Check]:
        K1, K2 = (Linear()(np.reshape(f, (4, 1))) for f in (u, v))
        sums = K1, K2, K1 + K2, K1 + float(ratio) * K2
        found = [selection.alignment(K, y) for K in sums]
        yield "alignments", [*alone, together, best**0.5], found

    setting = (
        r"The alignment of a Gram matrix with the labels is $A(K) = y^\top Ky \big/ (m\|K\|_F)$, "
        r"where $\|K\|_F^2 = \sum_{i,j} K_{ij}^2$. Two centred features $u$ and $v$ give the Gram "
        r"matrices $K_1 = uu^\top$ and $K_2 = vv^\top$.",
        by_point({"u_i": u, "v_i": v, "y_i": signs(y)}),
    )
    steps = (
        Step(
            "Compute $A(K_1)$ and $A(K_2)$.",
            r"For $K = uu^\top$ we have $y^\top Ky = \langle u, y\rangle^2$ and $\|K\|_F = "
            rf"\|u\|^2$. So $A(K_1) = {fits[0]}/(4 \cdot {norms[0]}) = {tex(alone[0])}$, and "
            rf"likewise $A(K_2) = {fits[1]}/(4 \cdot {norms[1]}) = {tex(alone[1])}$.",
            marks=2,
            result=result(
                *(
                    field(
                        label,
                        value,
                        (4 * value, "The denominator also has the factor m."),
                        (value / norm, "You divided by the square of the Frobenius norm."),
                    )
                    for label, value, norm in zip(("A(K₁)", "A(K₂)"), alone, norms, strict=True)
                )
            ),
        ),
        Step(
            "Compute $A(K_1 + K_2)$.",
            r"The two matrices are orthogonal: $\langle K_1, K_2\rangle_F = \langle u, v\rangle^2 "
            rf"= 0$. So $\|K_1 + K_2\|_F^2 = {added(n * n for n in norms)}$, and $A(K_1 + K_2) = "
            rf"{sum(fits)} \big/ \left(4\sqrt{{{dot(norms, norms)}}}\right) \approx "
            f"{together:.3f}$.",
            marks=2,
            result=result(
                field(
                    "A(K₁ + K₂)",
                    float(together),
                    (sum(alone), "Alignments do not add: the sum has a norm of its own."),
                    (
                        Fraction(sum(fits), 4 * sum(norms)),
                        "The norms of orthogonal matrices add in squares.",
                    ),
                ),
                atol=5e-4,
            ),
        ),
        Step(
            rf"Find the weight $\mu \ge 0$ that maximises $A(K_1 + \mu K_2)$, and {more}.",
            rf"Let $z = ({norms[0]}, {norms[1]}\mu)$ hold the norms of the two terms, and $a = "
            rf"{tex(alone)}$ their alignments. By orthogonality $A(K_1 + \mu K_2) = \langle a, "
            r"z\rangle/\|z\|$. By the Cauchy-Schwarz inequality this is greatest when $z$ is "
            rf"parallel to $a$, that is at $\mu = {tex(ratio)}$. The maximum is $\|a\| = "
            rf"\sqrt{{{tex(best)}}} \approx {decimal(best).sqrt():.3f}$.",
            marks=4,
            result=result(
                field(
                    "Best weight μ",
                    ratio,
                    (
                        alone[1] / alone[0],
                        "That is the ratio of the norms of the two terms, and K₁ and K₂ have "
                        "different norms.",
                    ),
                    (1 / ratio, "That is the weight of K₁ when K₂ has the weight 1."),
                ),
                field(
                    "Alignment at that weight",
                    sqrt(best),
                    (best, "That is its square."),
                    (max(alone), "That is the better kernel alone; a mixture beats it."),
                ),
                atol=5e-4,
            ),
        ),
    )
    return Problem(setting, steps, checks)
