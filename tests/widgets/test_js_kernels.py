"""The shortcuts of the JavaScript kernels give the kernels' own values."""

import numpy as np
import pytest

from svmcourse.kernels import Gaussian

SVC_MODULES = ["math/svc.js", "math/kernels.js", "math/datasets.js"]


def sample(js, shape, m, seed=1):
    return np.array(js("math/datasets.js", "(m, ...a) => m.sample(...a)", shape, m, seed))


@pytest.mark.parametrize(
    "kernel", ["m.gaussian(0.7)", "m.laplacian(0.4)", "m.polynomial(3, 1, 0.5)"]
)
def test_grid_of_a_kernel_equals_its_values(js, kernel):
    grid, direct = js(
        SVC_MODULES,
        f"""m => {{
            const {{ score }} = m.fitSVC(m.sample("xor", 20, 1), {{ kernel: {kernel} }});
            const [xs, ys] = [[-2, 0, 1], [0.5, 2]];
            return [[...score.grid(xs, ys)], ys.flatMap(v => xs.map(u => score([u, v])))];
        }}""",
    )
    np.testing.assert_allclose(grid, direct, atol=1e-12)


def test_a_kept_gram_matrix_follows_moves_kernels_and_sizes(js):
    first = sample(js, "moons", 8)
    moved = first.copy()
    moved[[2, 5], [0, 1]] += 0.5
    calls = [(1, first), (1, moved), (3, moved), (3, moved[1:]), (3, moved[:-1])]
    found = js(
        "math/kernels.js",
        """(m, calls) => {
            const kept = m.keptGram();
            return calls.map(([g, X]) => kept(`${g}`, m.gaussian(g), X).map((row) => [...row]));
        }""",
        [[gamma, points.tolist()] for gamma, points in calls],
    )
    for K, (gamma, points) in zip(found, calls, strict=True):
        np.testing.assert_allclose(K, Gaussian(gamma)(points[:, :2]), atol=1e-12)
