"""A widget refuses a setting that it cannot show, and says why."""

import numpy as np
import pytest
from traitlets import TraitError

from svmcourse.widgets import BeatTheMargin, Playground, SoftMargin


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Playground(C=0), "C must be between 0.01 and 10000, or inf"),
        (lambda: Playground(gamma=np.nan), "gamma must be between"),
        (lambda: Playground(sigma=1), "no setting 'sigma'"),
        (lambda: Playground([[0, 1]]), "both X and y"),
        (lambda: Playground([[0], [1]], [0, 1]), "two columns"),
        (lambda: Playground([[0, 0], [1, 1]], [1]), "one label for each"),
        (lambda: Playground([[0, 0], [1, 1]], [1, 1]), "two classes"),
        (lambda: Playground([[0, np.nan], [1, 1]], [0, 1]), "finite"),
        (lambda: Playground(np.zeros((402, 2)), [0, 1] * 201), "at most 400"),
        (lambda: SoftMargin(points=[[0, 0, 2]]), "label −1 or \\+1"),
        (lambda: BeatTheMargin(handles=[[0, 0]]), "2 rows"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises((TraitError, TypeError, ValueError), match=cause):
        make()
