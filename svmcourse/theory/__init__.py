"""Learning theory that can be run: bounds, shattering, and problems whose true risk is known.

Every bound assumes an i.i.d. sample and the 0–1 loss, and refuses arguments outside its hypotheses.
One that takes δ holds with probability at least 1 − δ. Logarithms are natural. Bounds take arrays,
and learners take batches of samples, as `count_failures` shows.
"""

from ._ball import Ball, enclosing_ball
from ._bounds import finite_class_bound, hoeffding_bound, hoeffding_tail, rademacher_bound, vc_bound
from ._counting import cover_count, cover_probability, growth_function, sauer_bound, vc_dimension
from ._experiments import BiasVariance, Failures, bias_variance, count_failures
from ._hypotheses import Intervals, Memoriser, Rectangle, Threshold
from ._intervals import SRMResult, erm_intervals, erm_threshold, srm_intervals, threshold_risks
from ._losses import (
    exponential_loss,
    hinge_loss,
    logistic_loss,
    margin_risk,
    ramp_loss,
    squared_hinge_loss,
    zero_one_loss,
)
from ._margin_bounds import (
    compression_bound,
    leave_one_out_bound,
    margin_bound,
    margin_rate,
    mistake_bound,
)
from ._problem import UniformProblem
from ._rademacher import RademacherEstimate, rademacher_ball, rademacher_finite
from ._rectangles import erm_rectangle, loosest_rectangle, tightest_rectangle
from ._sample_sizes import (
    compression_sample_size,
    finite_class_sample_size,
    hoeffding_sample_size,
    leave_one_out_sample_size,
    margin_sample_size,
    vc_sample_size,
)
from ._shattering import achievable_labellings, is_achievable, shatters

__all__ = [
    "Ball",
    "BiasVariance",
    "Failures",
    "Intervals",
    "Memoriser",
    "RademacherEstimate",
    "Rectangle",
    "SRMResult",
    "Threshold",
    "UniformProblem",
    "achievable_labellings",
    "bias_variance",
    "compression_bound",
    "compression_sample_size",
    "count_failures",
    "cover_count",
    "cover_probability",
    "enclosing_ball",
    "erm_intervals",
    "erm_rectangle",
    "erm_threshold",
    "exponential_loss",
    "finite_class_bound",
    "finite_class_sample_size",
    "growth_function",
    "hinge_loss",
    "hoeffding_bound",
    "hoeffding_sample_size",
    "hoeffding_tail",
    "is_achievable",
    "leave_one_out_bound",
    "leave_one_out_sample_size",
    "logistic_loss",
    "loosest_rectangle",
    "margin_bound",
    "margin_rate",
    "margin_risk",
    "margin_sample_size",
    "mistake_bound",
    "rademacher_ball",
    "rademacher_bound",
    "rademacher_finite",
    "ramp_loss",
    "sauer_bound",
    "shatters",
    "squared_hinge_loss",
    "srm_intervals",
    "threshold_risks",
    "tightest_rectangle",
    "vc_bound",
    "vc_dimension",
    "vc_sample_size",
    "zero_one_loss",
]
