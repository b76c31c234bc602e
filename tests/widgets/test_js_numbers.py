"""Random numbers in JavaScript, and numbers as text."""

import numpy as np
from scipy import stats


def test_random_numbers_are_seeded_and_well_distributed(js):
    draw = "(m, seed) => { const r = m.random(seed); return Array(2000).fill().map(() => r.%s()) }"
    first, again, other = (js("math/random.js", draw % "uniform", seed) for seed in (1, 1, 2))
    assert first == again
    assert abs(np.corrcoef(first, other)[0, 1]) < 0.08
    assert stats.kstest(first, "uniform").pvalue > 0.01
    assert stats.kstest(js("math/random.js", draw % "normal", 1), "norm").pvalue > 0.01


def test_numbers_as_text(js):
    values = [2 / 3, -12, 0, 1.234e-5, 1e6, np.inf, 99999.9]
    shown = js("core/format.js", "(m, values) => values.map(v => m.format(v))", values)
    assert shown == ["0.667", "−12", "0", "1.23×10⁻⁵", "10⁶", "∞", "10⁵"]
