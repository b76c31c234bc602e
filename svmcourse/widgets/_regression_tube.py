"""Support vector regression on points that the reader moves."""

from ._base import Widget
from ._traits import Points, Real, integer


class RegressionTube(Widget):
    """min ½‖w‖² + C Σ max(0, ∣yᵢ − f(xᵢ)∣ − ε) on the line, with the Gaussian kernel.

    Parameters
    ----------
    epsilon : float, default 0.4
        The half-width ε of the tube, from 0 to 3.
    C : float, default 3
        The penalty parameter C, from 0.01 to 100.
    gamma : float, default 0.5
        The γ of exp(−γ(x − z)²), from 0.01 to 100.
    points : array-like of shape (m, 2), optional
        Rows (x, y). By default, a noisy sine curve drawn from `seed`.
    seed : int, default 1

    Examples
    --------
    >>> RegressionTube(epsilon=0.1, points=[[0, 1], [2, 3]]).points
    [[0.0, 1.0], [2.0, 3.0]]
    """

    _module = "regression-tube"

    epsilon = Real(0.4, 0, 3)
    C = Real(3.0, 0.01, 100)
    gamma = Real(0.5, 0.01, 100)
    points = Points(labelled=False)
    seed = integer(1)
