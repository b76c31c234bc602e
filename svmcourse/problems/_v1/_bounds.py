"""Problems on generalisation bounds and on Cover's count."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import ceil, comb, log

from svmcourse import theory

from .._content import Check, Problem, Step
from .._maths import added, tex
from .._results import field, result, verdict
from .._stream import Stream


def _finite_class(rng: Stream) -> tuple[str, int, str]:
    """Return a description, the size of the class, and the reason for that size."""
    n, bits = rng.integer(5, 16), rng.choice((4, 8))
    classes = (
        (
            f"A rule on {n} Boolean features says $+1$ when all its conditions hold. It requires "
            "each feature to be true, or requires it to be false, or ignores it.",
            3**n,
            rf"There are three choices for each feature, so $|\mathcal H| = 3^{{{n}}}$",
        ),
        (
            f"A classifier has {n} parameters, each stored in {bits} bits. Count different "
            "settings as different hypotheses.",
            2 ** (n * bits),
            rf"There are ${n} \cdot {bits}$ bits in all, so $|\mathcal H| = 2^{{{n * bits}}}$",
        ),
        (
            "A classifier says $+1$ inside a rectangle whose sides lie on two of "
            f"{n} given vertical lines and two of {n} given horizontal lines.",
            comb(n, 2) ** 2,
            rf"We choose two lines in each direction, so $|\mathcal H| = \binom{{{n}}}{{2}}^2 = "
            f"{comb(n, 2)}^2$",
        ),
    )
    return rng.choice(classes)


def sample_size(rng: Stream) -> Problem:
    description, size, reason = _finite_class(rng)
    epsilon = Decimal(rng.choice(("0.1", "0.05", "0.2")))
    delta = Decimal(rng.choice(("0.1", "0.05", "0.01")))
    m, seen = 1000 * rng.choice((2, 4, 5, 8)), Decimal(rng.integer(4, 15)) / 100
    cost = Decimal(size).ln() - delta.ln()
    fast, slow, gap = cost / epsilon, cost / (2 * epsilon**2), (cost / (2 * m)).sqrt()

    def checks() -> Iterator[Check]:
        arguments = float(epsilon), size, float(delta)
        yield "realizable size", ceil(fast), theory.finite_class_sample_size(*arguments, True)
        yield "agnostic size", ceil(slow), theory.finite_class_sample_size(*arguments)
        yield "gap", gap, theory.finite_class_bound(m, size, float(delta))

    setting = (
        rf"{description} Call this class $\mathcal H$. The sample is i.i.d., and each guarantee "
        rf"must hold with probability at least $1 - \delta$, where $\delta = {delta}$. You will "
        "need a calculator.",
    )
    steps = (
        Step(
            r"Compute $\ln|\mathcal H| + \ln(1/\delta)$.",
            rf"{reason}, and $\ln|\mathcal H| + \ln(1/\delta) \approx {Decimal(size).ln():.5f} + "
            rf"{-delta.ln():.5f} \approx {cost:.4f}$. Call this number $A$.",
            marks=2,
            result=result(
                field(
                    "ln|H| + ln(1/δ)",
                    float(cost),
                    (float(cost) / log(2), "That uses logarithms to base 2, not natural ones."),
                    (float(cost) / log(10), "That uses logarithms to base 10, not natural ones."),
                    (float(cost + 2 * delta.ln()), "You added ln δ. It is ln(1/δ) = −ln δ."),
                )
            ),
        ),
        Step(
            r"By the realizable bound, how many examples ensure that every $h \in \mathcal H$ "
            rf"with $\hat R(h) = 0$ has $R(h) \le {epsilon}$?",
            rf"We need $A/m \le {epsilon}$, that is $m \ge A/{epsilon} \approx {fast:.2f}$. So "
            f"$m = {tex(ceil(fast))}$ examples suffice.",
            marks=2,
            result=result(
                field(
                    "Least m by the realizable bound, from unrounded logarithms",
                    ceil(fast),
                    (ceil(fast) - 1, "Round up: with fewer examples the bound does not hold."),
                    (ceil(slow), "That is the agnostic bound. The realizable one has 1/ε."),
                )
            ),
        ),
        Step(
            r"By the agnostic bound, how many ensure that every $h \in \mathcal H$ has "
            rf"$R(h) \le \hat R(h) + {epsilon}$?",
            rf"We need $\sqrt{{A/(2m)}} \le {epsilon}$, that is $m \ge A/(2 \cdot {epsilon}^2) "
            rf"\approx {slow:.2f}$. So $m = {tex(ceil(slow))}$ examples suffice.",
            marks=2,
            result=result(
                field(
                    "Least m by the agnostic bound, from unrounded logarithms",
                    ceil(slow),
                    (ceil(slow) - 1, "Round up: with fewer examples the bound does not hold."),
                    (ceil(fast), "That is the realizable bound. The agnostic one has 1/(2ε²)."),
                    (ceil(2 * slow), "Hoeffding's inequality has 2mε² in its exponent, with a 2."),
                    (
                        ceil((cost + Decimal(2).ln()) / (2 * epsilon**2)),
                        "That is the two-sided bound, with ln(2/δ). One side is enough here.",
                    ),
                )
            ),
        ),
        Step(
            rf"On {m} examples the best hypothesis has $\hat R(h) = {seen}$. A colleague concludes "
            rf"that $R(h) \le {seen + cost / m:.4f}$. What did they do, and what can be concluded?",
            rf"They added $A/m \approx {cost / m:.4f}$, but that rate is proved only for "
            rf"hypotheses with $\hat R(h) = 0$. The agnostic bound gives $R(h) \le {seen} + "
            rf"\sqrt{{A/{tex(2 * m)}}} \approx {seen + gap:.4f}$.",
            marks=3,
            result=result(
                field(
                    "Bound on R(h) that does hold",
                    float(seen + gap),
                    (
                        float(seen + cost / m),
                        "That is the colleague's rate, which needs an empirical risk of 0.",
                    ),
                    (float(gap), "That is only the gap: add the empirical risk."),
                    (float(seen + (cost / m).sqrt()), "Under the root the divisor is 2m, not m."),
                )
            ),
        ),
    )
    return Problem(setting, steps, checks)


def cover(rng: Stream) -> Problem:
    d = rng.integer(2, 4)
    m, half = rng.integer(d + 3, 11), rng.integer(8, 40)
    terms = [comb(m - 1, i) for i in range(d + 1)]
    affine, origin = 2 * sum(terms), 2 * sum(terms[:-1])

    def checks() -> Iterator[Check]:
        yield "affine count", affine, theory.cover_count(m, d)
        yield "probability", Fraction(affine, 2**m), theory.cover_probability(m, d)
        yield "count through the origin", origin, theory.cover_count(m, d, through_origin=True)
        line = [[i] * d for i in range(m)]
        yield "count on a line", 2 * m, len(theory.achievable_labellings(line, "half-spaces"))
        yield "capacity", 0.5, theory.cover_probability(2 * half, half - 1)

    setting = (rf"Take $m = {m}$ points in general position in $\mathbb R^{d}$.",)
    steps = (
        Step(
            "How many of their labellings can a hyperplane separate? If each label comes from a "
            "fair coin, what is the probability that the sample is separable?",
            rf"By Cover's theorem the count is twice $\sum_{{i=0}}^{d} \binom{{{m - 1}}}{{i}} = "
            f"{added(terms)}$, which makes {affine}. All $2^{{{m}}} = {2**m}$ labellings are "
            f"equally likely, so the probability is ${tex(Fraction(affine, 2**m))}$.",
            marks=3,
            result=result(
                field(
                    "Number of separable labellings",
                    affine,
                    (sum(terms), "Each hyperplane has two orientations: double the sum."),
                    (origin, "That is the count through the origin. The offset adds a term."),
                    (
                        2 * sum(comb(m, i) for i in range(d + 1)),
                        "The binomial coefficients have m − 1 on top, not m.",
                    ),
                ),
                field(
                    "Probability that the sample is separable",
                    Fraction(affine, 2**m),
                    (
                        Fraction(sum(terms), 2**m),
                        "Each hyperplane has two orientations: double the sum.",
                    ),
                    (Fraction(origin, 2**m), "That is for hyperplanes through the origin."),
                ),
            ),
        ),
        Step(
            "How many are separable if the hyperplane must pass through the origin? Assume that "
            f"any {d} of the points are linearly independent.",
            f"Without the offset the sum stops at $d - 1 = {d - 1}$. The count is twice "
            f"${added(terms[:-1])}$, which makes {origin}.",
            marks=2,
            result=result(
                field(
                    "Number separable through the origin",
                    origin,
                    (affine, "That allows an offset. Without one, the sum stops at d − 1."),
                    (origin // 2, "Each hyperplane has two orientations: double the sum."),
                )
            ),
        ),
        Step(
            f"Now put the {m} points at distinct places on one line. How many labellings can a "
            "hyperplane separate, and why does Cover's count not apply?",
            f"Along the line the label can change at most once. There are {m - 1} gaps, each with "
            f"two orientations, and two constant labellings: {2 * m} in all. Collinear points are "
            f"not in general position, so {affine} is only an upper bound.",
            marks=2,
            result=result(
                field(
                    "Number separable on a line",
                    2 * m,
                    (2 * m - 2, "The two constant labellings are separable too."),
                    (2 * m + 2, "The cuts at the two ends give the same two constant labellings."),
                    (m + 1, "Each cut has two orientations."),
                    (affine, "Cover's count needs general position, which collinear points lack."),
                )
            ),
        ),
        Step(
            f"What is the least dimension in which random labels on {2 * half} points in general "
            r"position are separable with probability at least $\frac12$?",
            rf"The probability is $2^{{-{2 * half - 1}}} \sum_{{i=0}}^d "
            rf"\binom{{{2 * half - 1}}}{{i}}$. The full sum has {2 * half} terms, symmetric about "
            rf"the middle, so the first {half} make up exactly half of it: $d = {half - 1}$, "
            "where $m = 2(d + 1)$.",
            marks=2,
            result=result(
                field(
                    "Least dimension d",
                    half - 1,
                    (
                        half,
                        "That is for hyperplanes through the origin. The offset adds a parameter.",
                    ),
                    (
                        2 * half - 1,
                        "That makes every labelling separable; half of them are enough.",
                    ),
                )
            ),
        ),
    )
    return Problem(setting, steps, checks)


def margin_bounds(rng: Stream) -> Problem:
    side, s = rng.choice((100, 200, 250)), 10 * rng.integer(3, 15)
    m, r, rho = side**2, rng.integer(2, 5), Decimal(rng.choice(("0.25", "0.4", "0.5")))
    delta, inside = Decimal(rng.choice(("0.1", "0.05", "0.01"))), rng.integer(3, 9)
    subsets, union = s * (1 + (Decimal(m) / s).ln()), (m / delta).ln()
    compression = (subsets + union) / (m - s)
    capacity, deviation = 2 * r / (rho * side), (-delta.ln() / (2 * m)).sqrt()
    seen = Decimal(inside) / 100

    def checks() -> Iterator[Check]:
        yield "leave-one-out", Fraction(s, m), theory.leave_one_out_bound(m, s)
        yield "compression", compression, theory.compression_bound(m, s, float(delta))
        yield "margin", capacity + deviation, theory.margin_bound(m, r, float(rho), float(delta))

    setting = (
        rf"An i.i.d. sample has $m = {tex(m)}$ points in $\mathbb R^d$, where $d = 10^6$ and "
        rf"$\|x\| \le {r}$ over the whole distribution. Take $\delta = {delta}$. You will need a "
        "calculator.",
    )
    steps = (
        Step(
            "What does the VC bound for half-spaces guarantee here?",
            "Nothing. The VC dimension $d + 1$ exceeds $m$: half-spaces can fit every labelling "
            "of so few points in general position, and the bound does not apply.",
            marks=1,
            result=result(
                verdict(
                    "Does the VC bound guarantee anything here?",
                    False,
                    if_yes="Compare the VC dimension, d + 1, with m.",
                )
            ),
        ),
        Step(
            f"A hard-margin SVM, its kernel fixed in advance, has $s = {s}$ support vectors. "
            "Bound its leave-one-out error, and then its risk.",
            "Leaving out a point that is not a support vector changes nothing, and that point is "
            "classified correctly. So the leave-one-out error is at most "
            f"$s/m = {Decimal(s) / m}$. By the compression bound, with probability at least "
            f"${1 - delta}$,",
            rf"$$R \le \frac{{s \ln(em/s) + \ln(m/\delta)}}{{m - s}} \approx "
            rf"\frac{{{subsets:.2f} + {union:.2f}}}{{{tex(m - s)}}} \approx {compression:.4f}.$$",
            marks=3,
            result=result(
                field(
                    "Bound on the leave-one-out error",
                    Fraction(s, m),
                    (s, "That bounds the number of errors: divide it by m."),
                ),
                field(
                    "Compression bound on the risk",
                    float(compression),
                    (
                        Fraction(s, m),
                        "That bounds the leave-one-out error, not the risk of this SVM.",
                    ),
                    (
                        float((subsets - s + union) / (m - s)),
                        "The logarithm is ln(em/s), with the e.",
                    ),
                    (float(subsets / (m - s)), "That leaves out the term ln(m/δ)."),
                ),
                atol=5e-5,
            ),
        ),
        Step(
            r"Another classifier has $f(x) = \langle w, x\rangle$ with $\|w\| = 1$. It "
            "misclassifies "
            rf"1% of the sample, and a further {inside - 1}% has $0 < y_if(x_i) < \rho$, where "
            rf"$\rho = {rho}$ was fixed in advance. Bound its risk.",
            rf"The empirical margin risk counts both groups: $\hat R_\rho = {seen}$, not $0.01$. "
            f"With probability at least ${1 - delta}$,",
            r"$$R \le \hat R_\rho + \frac{2r}{\rho\sqrt m} + \sqrt{\frac{\ln(1/\delta)}{2m}} "
            rf"\approx {seen} + {capacity:.4f} + {deviation:.4f} \approx "
            f"{seen + capacity + deviation:.4f}.$$",
            marks=3,
            result=result(
                field(
                    "Margin bound on the risk",
                    float(seen + capacity + deviation),
                    (
                        float(capacity + deviation) + 0.01,
                        "The empirical margin risk also counts the correct points inside the "
                        "margin.",
                    ),
                    (float(capacity + deviation), "That leaves out the empirical margin risk."),
                    (
                        float(seen + capacity / 2 + deviation),
                        "The capacity term is 2r/(ρ√m), with a 2.",
                    ),
                    (float(seen + capacity), "That leaves out the term in δ."),
                )
            ),
        ),
    )
    return Problem(setting, steps, checks)
