"""Live figures that run in JupyterLab, on the static site and in slides."""

from ._bundle import bundle as bundle
from ._capacity import PenaltyBalls, Shatter
from ._explore import explore
from ._hard_margin import BeatTheMargin, DualView
from ._kernel_composer import KernelComposer
from ._lift import Lift
from ._margin_bounds import MarginBounds
from ._one_class import OneClass
from ._playground import Playground
from ._quiz import Quiz
from ._quiz import number_words as number_words
from ._random_features import RandomFeatures
from ._regression_tube import RegressionTube
from ._risk import RectangleRisk, ResampledGaps
from ._roc import ROCThreshold
from ._soft_margin import SoftMargin
from ._steps import PerceptronSteps, SMOSteps
from ._two_graphs import TwoGraphs
from ._two_words import TwoWords

__all__ = [
    "BeatTheMargin",
    "DualView",
    "KernelComposer",
    "Lift",
    "MarginBounds",
    "OneClass",
    "PenaltyBalls",
    "PerceptronSteps",
    "Playground",
    "Quiz",
    "ROCThreshold",
    "RandomFeatures",
    "RectangleRisk",
    "RegressionTube",
    "ResampledGaps",
    "SMOSteps",
    "Shatter",
    "SoftMargin",
    "TwoGraphs",
    "TwoWords",
    "explore",
]
