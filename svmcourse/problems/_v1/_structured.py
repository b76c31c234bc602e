"""Problems on string and graph kernels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import sqrt

import networkx as nx

from svmcourse.kernels import GeometricWalk, Spectrum, Subsequence, Walk

from .._content import Check, Problem, Step, Table
from .._maths import added, combination, decimal, dot, listed, table, tex
from .._results import Field, field, result
from .._stream import Stream

_WORDS = (
    "BARN BEAR BEAT BOAT CARD CARE CART COAT CORE DARE DATA DATE DEAR EAST HEAT LATE MARE MATE "
    "NEAR NOTE RARE RATE READ REST ROAD SEAT STAR TEAR TEST TREE"
)


def _word(letters: str) -> str:
    return rf"\mathtt{{{letters}}}"


def _normalised(st: int | Fraction, ss: int | Fraction, tt: int | Fraction) -> str:
    value = decimal(st) / decimal(ss * tt).sqrt()
    return rf"{tex(st)} \big/ \sqrt{{{tex(ss)} \cdot {tex(tt)}}} \approx {value:.3f}"


def _cosine(st: int | Fraction, ss: int | Fraction, tt: int | Fraction) -> Field:
    return field(
        "Normalised kernel",
        st / sqrt(ss * tt),
        (Fraction(st, ss * tt), "Divide by the square root of k(s, s)k(t, t)."),
        (st, "That is k(s, t), before it is normalised."),
    )


def spectrum(rng: Stream) -> Problem | None:
    s, t = ("".join(rng.choice("ACGT") for _ in range(length)) for length in (8, 7))

    def counts(word: str, n: int) -> Counter[str]:
        return Counter(word[i : i + n] for i in range(len(word) - n + 1))

    pairs = sorted(counts(s, 2) | counts(t, 2))
    u, v = ([counts(word, 2)[pair] for pair in pairs] for word in (s, t))
    triples = sorted(counts(s, 3) & counts(t, 3))
    shared = [counts(s, 3)[triple] * counts(t, 3)[triple] for triple in triples]
    if len(pairs) > 8 or max(u + v) > 3 or not triples or u == v:
        return None

    def checks() -> Iterator[Check]:
        yield "Gram matrix", [dot(u, u), dot(u, v), dot(u, v), dot(v, v)], Spectrum(2)([s, t])
        yield "length 3", sum(shared), Spectrum(3)([s], [t])

    setting = (
        "The spectrum kernel $k_n$ has a feature for each string of $n$ letters: the number of "
        "times that it occurs as a contiguous substring, overlaps included. Take the sequences "
        f"$s = {_word(s)}$ and $t = {_word(t)}$.",
    )
    steps = (
        Step(
            "List the non-zero features of $s$ and $t$ for $n = 2$, and compute $k_2(s, t)$.",
            table({"u": map(_word, pairs), r"\varphi_u(s)": u, r"\varphi_u(t)": v}),
            f"Only the substrings that both contain count: $k_2(s, t) = "
            f"{added(map(int.__mul__, u, v))}$.",
            marks=3,
            result=result(
                field(
                    "k₂(s, t)",
                    dot(u, v),
                    (
                        sum(a * b > 0 for a, b in zip(u, v, strict=True)),
                        "That counts each shared substring once. Multiply its two counts.",
                    ),
                )
            ),
        ),
        Step(
            "Compute the normalised kernel, and the squared distance between the unnormalised "
            "feature vectors.",
            f"The sums of squares are $k_2(s, s) = {dot(u, u)}$ and $k_2(t, t) = {dot(v, v)}$. The "
            f"normalised kernel is ${_normalised(dot(u, v), dot(u, u), dot(v, v))}$, and the "
            rf"squared distance is ${dot(u, u)} - 2 \cdot {dot(u, v)} + {dot(v, v)} = "
            f"{dot(u, u) - 2 * dot(u, v) + dot(v, v)}$.",
            marks=3,
            result=result(
                _cosine(dot(u, v), dot(u, u), dot(v, v)),
                field(
                    "Squared distance",
                    dot(u, u) - 2 * dot(u, v) + dot(v, v),
                    (dot(u, u) - dot(u, v) + dot(v, v), "The cross term is −2k₂(s, t), with a 2."),
                ),
                atol=5e-4,
            ),
        ),
        Step(
            "Compute $k_3(s, t)$. Over this alphabet of four letters, how many features has "
            "$k_3$, and at most how many are non-zero for a sequence as long as $s$?",
            f"They share only {listed(f'${_word(triple)}$' for triple in triples)}. Multiplying "
            f"the counts gives $k_3(s, t) = {added(shared)}$. There are $4^3 = 64$ features, but "
            "8 letters hold only $8 - 3 + 1 = 6$ substrings of length 3, so at most "
            "6 are non-zero.",
            marks=3,
            result=result(
                field(
                    "k₃(s, t)",
                    sum(shared),
                    (
                        len(triples),
                        "That counts each shared substring once. Multiply its two counts.",
                    ),
                ),
                field(
                    "Number of features of k₃",
                    4**3,
                    (3**4, "Each of 3 places takes one of 4 letters, not the reverse."),
                    (4 * 3 * 2, "A letter may be repeated."),
                ),
                field(
                    "Most non-zero features for a sequence as long as s",
                    len(s) - 3 + 1,
                    (len(s) - 3, "Count the first starting place as well as the last."),
                    (len(s) // 3, "Substrings may overlap."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)


def _spans(word: str) -> dict[str, list[int]]:
    spans: dict[str, list[int]] = {}
    for i, j in combinations(range(len(word)), 2):
        spans.setdefault(word[i] + word[j], []).append(j - i + 1)
    return spans


def _polynomial(powers: Sequence[int]) -> str:
    distinct = sorted(set(powers))
    return combination(map(powers.count, distinct), (rf"\lambda^{{{p}}}" for p in distinct))


def _coefficients(powers: Sequence[int]) -> list[int]:
    """Two spans in words of four letters add up to between 4 and 8."""
    return [powers.count(p) for p in range(4, 9)]


def subsequence(rng: Stream) -> Problem | None:
    s, t = rng.sample(_WORDS.split(), 2)
    features = {s: _spans(s), t: _spans(t)}
    common = [u for u in features[s] if u in features[t]]
    if not 2 <= len(common) <= 4:
        return None
    powers = [
        [p + q for u, spans in features[a].items() for p in spans for q in features[b].get(u, ())]
        for a, b in ((s, t), (s, s), (t, t))
    ]
    st, ss, tt = (sum((Fraction(1, 2**p) for p in each), Fraction(0)) for each in powers)

    def row(word: str) -> Table:
        weights = map(_polynomial, features[word].values())
        return table({"u": map(_word, features[word]), rf"\varphi_u({_word(word)})": weights})

    def checks() -> Iterator[Check]:
        yield "Gram matrix", [ss, st, st, tt], Subsequence(2, 0.5)([s, t])
        yield "polynomial", sum(0.9**p for p in powers[0]), Subsequence(2, 0.9)([s], [t])

    setting = (
        r"The subsequence kernel of length 2 has a feature $\varphi_u$ for each ordered pair of "
        r"letters $u$. Every occurrence of $u$, with or without a gap, adds "
        r"$\lambda^{\text{span}}$ to it, where the span is the last position minus the first, "
        f"plus 1. Take $s = {_word(s)}$ and $t = {_word(t)}$.",
    )
    steps = (
        Step(
            "List the non-zero features of each word.",
            row(s),
            row(t),
            marks=2,
            result=result(
                *(
                    field(
                        f"Number of non-zero features of {name}",
                        len(features[word]),
                        (
                            sum(2 in spans for spans in features[word].values()),
                            "Pairs with a gap count too.",
                        ),
                        (6, "A pair that occurs twice is one feature, with two terms."),
                    )
                    for name, word in (("s", s), ("t", t))
                )
            ),
        ),
        Step(
            r"Write $k(s, t)$, $k(s, s)$ and $k(t, t)$ as polynomials in $\lambda$.",
            f"The words share {listed(f'${_word(u)}$' for u in common)}. Multiplying their "
            f"features and adding gives $k(s, t) = {_polynomial(powers[0])}$. The sums of squares "
            f"of the two rows are $k(s, s) = {_polynomial(powers[1])}$ and $k(t, t) = "
            f"{_polynomial(powers[2])}$.",
            marks=4,
            result=result(
                field("Coefficients of λ⁴, …, λ⁸ in k(s, t)", _coefficients(powers[0])),
                *(
                    field(
                        f"Coefficients of λ⁴, …, λ⁸ in k({name}, {name})",
                        _coefficients(own),
                        (
                            _coefficients(
                                [2 * p for spans in features[word].values() for p in spans]
                            ),
                            "A feature with two terms is squared as a whole, cross terms included.",
                        ),
                    )
                    for name, word, own in (("s", s, powers[1]), ("t", t, powers[2]))
                ),
            ),
        ),
        Step(
            r"Compute the normalised kernel at $\lambda = \frac12$.",
            rf"It is $k(s, t) \big/ \sqrt{{k(s, s)\,k(t, t)}} = {_normalised(st, ss, tt)}$.",
            marks=2,
            result=result(_cosine(st, ss, tt), atol=5e-4),
        ),
    )
    return Problem(setting, steps, checks)


def walks(rng: Stream) -> Problem | None:
    names = "abc", "pqrs"
    label = {v: rng.choice("CO") for v in "".join(names)}
    edges = [sorted(rng.sample(combinations(vs, 2), len(vs) - rng.integer(0, 1))) for vs in names]
    graphs = [nx.Graph(pairs) for pairs in edges]
    if any(len(graph) < len(vs) for graph, vs in zip(graphs, names, strict=True)):
        return None
    vertices = [u + v for u, v in product(*names) if label[u] == label[v]]
    joined = [
        (a, b)
        for a, b in combinations(vertices, 2)
        if graphs[0].has_edge(a[0], b[0]) and graphs[1].has_edge(a[1], b[1])
    ]
    degrees = [sum(v in edge for edge in joined) for v in vertices]
    if len(vertices) > 7 or not 3 <= len(joined) <= 7:
        return None
    cycle, clique = rng.integer(4, 7), rng.integer(3, 5)
    degree = 2 * (clique - 1)
    decay = Fraction(1, degree * rng.integer(2, 3))
    total = cycle * clique / (1 - decay * degree)

    def checks() -> Iterator[Check]:
        for graph in graphs:
            nx.set_node_attributes(graph, label, "label")
        for length, value in enumerate((sum(degrees), dot(degrees, degrees)), 1):
            yield f"walks of length {length}", value, Walk(length)(graphs[:1], graphs[1:])
        regular = [nx.cycle_graph(cycle)], [nx.complete_graph(clique)]
        yield "geometric kernel", total, GeometricWalk(float(decay))(*regular)

    rows = [
        [
            f"${title}$",
            ", ".join(f"${v}$ ({label[v]})" for v in vs),
            ", ".join(f"${u}{v}$" for u, v in pairs),
        ]
        for title, vs, pairs in zip("GH", names, edges, strict=True)
    ]
    pair = {v: f"({v[0]}, {v[1]})" for v in vertices}
    setting = (
        "Two undirected graphs have vertices labelled C or O. The kernel $k_n(G, H)$ counts the "
        "pairs of walks of $n$ edges, one in each graph, with the same sequence of labels. A walk "
        "has a direction, and may revisit vertices.",
        Table([["Graph", "Vertices (labels)", "Edges"], *rows]),
    )
    steps = (
        Step(
            "List the vertices and edges of the product graph.",
            "Its vertices are the pairs with equal labels. Two pairs are joined when their first "
            "members are joined in $G$ and their second members in $H$. The edges are "
            f"{listed(f'${pair[a]}{pair[b]}$' for a, b in joined)}.",
            table({r"\text{vertex}": pair.values(), r"\text{degree}": degrees}),
            marks=3,
            result=result(
                field(
                    "Number of vertices of the product graph",
                    len(vertices),
                    (3 * 4, "Only pairs with equal labels are vertices."),
                ),
                field(
                    "Number of its edges",
                    len(joined),
                    (2 * len(joined), "That counts each edge from both ends."),
                ),
            ),
        ),
        Step(
            "Compute $k_1(G, H)$ and $k_2(G, H)$.",
            "A pair of matching walks is one walk in the product graph. Each of its "
            f"{len(joined)} edges can be walked both ways, so $k_1 = {sum(degrees)}$. A walk of "
            "two edges picks a middle vertex and then, independently, a neighbour to come from "
            "and one to go to. So $k_2$ is the sum of the squared degrees, "
            f"${added(d * d for d in degrees)}$.",
            marks=3,
            result=result(
                field(
                    "k₁(G, H)", sum(degrees), (len(joined), "Each edge can be walked both ways.")
                ),
                field(
                    "k₂(G, H)",
                    dot(degrees, degrees),
                    (
                        dot(degrees, degrees) - sum(degrees),
                        "A walk may return along the edge that it came by.",
                    ),
                ),
            ),
        ),
        Step(
            f"Now take a cycle on {cycle} vertices and a complete graph on {clique}, with all "
            r"labels equal. For which $\lambda > 0$ does $\sum_{n \ge 0} \lambda^nk_n$ converge? "
            rf"Give its value at $\lambda = {tex(decay)}$.",
            rf"The product graph has {cycle * clique} vertices, each of degree $2 \cdot "
            rf"{clique - 1} = {degree}$, so $k_n = {cycle * clique} \cdot {degree}^n$. The series "
            rf"converges for $\lambda < {tex(Fraction(1, degree))}$, to ${cycle * clique}/(1 - "
            rf"{degree}\lambda)$. At $\lambda = {tex(decay)}$ that is ${tex(total)}$.",
            marks=3,
            result=result(
                field(
                    "Value of λ below which the series converges",
                    Fraction(1, degree),
                    (1, "The number of walks grows too, by the degree at each step."),
                    (
                        Fraction(1, clique + 1),
                        "Degrees multiply in the product graph; they do not add.",
                    ),
                ),
                field(
                    "Sum of the series at the given λ",
                    total,
                    (
                        total - cycle * clique,
                        "The series starts at n = 0, with one walk for each vertex.",
                    ),
                    (total / (cycle * clique), "That counts the walks from a single vertex."),
                ),
            ),
        ),
    )
    return Problem(setting, steps, checks)
