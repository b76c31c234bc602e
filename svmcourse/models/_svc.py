"""The support vector classifier."""

from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin

from .._utils.parameters import check_choice
from .._utils.progress import progress_bar
from .._utils.samples import Array, Samples, dense
from .._utils.targets import check_labels, check_weights, class_factors
from ..solver import Method, NotSeparableError, Solution
from . import multiclass
from ._machine import SupportVectorMachine

_POLISHED_CLASSES = 5  # with more, polishing every pair would take longer than solving
_WATCHED_WORK = 1000  # pairs times rows: below it, setting up a progress bar would slow the fit


class SVC(ClassifierMixin, SupportVectorMachine):
    """Minimise ½‖w‖² + C Σξᵢ subject to yᵢf(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0.

    The decision function is f(x) = Σαᵢyᵢk(xᵢ, x) + b. With more than two classes, one SVM is
    fitted to each pair and they vote (one-vs-one). Parameters and attributes are those of
    `sklearn.svm.SVC`, and more.

    Parameters
    ----------
    C : float
        The penalty parameter, which weighs the slack variables. ``np.inf`` is the hard margin.
    kernel : Kernel, str or callable
        k: a kernel object; ``"rbf"``, ``"linear"``, ``"poly"`` or ``"sigmoid"``;
        ``"precomputed"``; or a function that maps (X, Z) to a matrix.
    degree, gamma, coef0
        p, γ and c in the kernels given by name: exp(−γ‖x − z‖²), (γ⟨x, z⟩ + c)ᵖ and
        tanh(γ⟨x, z⟩ + c). ``gamma="scale"`` is 1/(d · X.var()) and ``"auto"`` is 1/d.
    shrinking, random_state
        Accepted for compatibility. Neither changes the result.
    probability : bool
        Must be False: wrap the model in `sklearn.calibration.CalibratedClassifierCV`.
    tol : float
        The KKT violation at which to stop.
    cache_size : float
        Megabytes of kernel values to keep.
    class_weight : dict or "balanced", optional
        Multiplies C for each class.
    verbose : bool
        Show progress at once rather than after a few seconds.
    max_iter : int
        The most steps for each problem. With −1, stop on convergence or when progress stalls.
    decision_function_shape : {"ovr", "ovo"}
        One decision value for each class (one-vs-rest), or for each pair (one-vs-one).
    break_ties : bool
        Settle tied votes by the ``"ovr"`` decision values, so that `predict` is their argmax.
    solver : {"auto", "qp", "smo", "fast"}
        See `svmcourse.solver.solve`.

    Attributes
    ----------
    alpha_, slack_ : ndarray of shape (m,)
        The Lagrange multiplier αᵢ and slack variable ξᵢ of every training row. Two classes only.
    margin_ : float
        The geometric margin ρ = 1/‖w‖. Two classes only.
    certificate_ : Certificate
        Primal and dual values, gap and KKT violation; with several pairs, of all together.
    kernel_ : Kernel or "precomputed"
        The kernel in use, with γ resolved and columns given by position.
    solver_ : str
        The solver that was used (for the first pair).
    classes_, support_, support_vectors_, n_support_, dual_coef_, coef_, intercept_, n_iter_
        As in scikit-learn. With two classes, ``classes_[1]`` has y = +1.

    Examples
    --------
    >>> model = SVC(kernel="linear", C=10).fit([[1], [3]], ["no", "yes"])
    >>> model.alpha_, model.coef_, model.intercept_
    (array([0.5, 0.5]), array([[1.]]), array([-2.]))
    >>> model.predict([[2.5]]).tolist(), model.certificate_.gap
    (['yes'], 0.0)
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: Any = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        probability: bool = False,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: dict[Any, float] | str | None = None,
        verbose: bool | int = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = True,
        random_state: Any = None,
        solver: str = "auto",
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.shrinking = shrinking
        self.probability = probability
        self.tol = tol
        self.cache_size = cache_size
        self.class_weight = class_weight
        self.verbose = verbose
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.random_state = random_state
        self.solver = solver

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit to samples ``X`` with labels ``y``; ``sample_weight`` multiplies C row by row.

        A row of weight zero counts as absent. If the fit fails, the previous one is kept.
        """
        with self._fitting():
            self._check_parameters()
            X = self._read_training(X)
            y = check_labels(y, X.shape[0])
            weights = self._weigh_classes(y, check_weights(sample_weight, len(y)))
            (rows,) = weights.nonzero()
            method = self._method(polished=len(self.classes_) <= _POLISHED_CLASSES)
            method.warn_if_unfinished(self._fit_pairs(X, y, rows, self.C * weights[rows], method))
        return self

    def _check_parameters(self) -> None:
        if not (isinstance(self.C, Real) and float(self.C) > 0):
            raise ValueError(f"C must be a number > 0, or np.inf; got {self.C!r}.")
        if self.probability not in (False, "deprecated"):
            raise ValueError(
                "probability=True is not supported. For probabilities, use "
                "sklearn.calibration.CalibratedClassifierCV(SVC(), ensemble=False)."
            )
        check_choice("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))
        check_choice("break_ties", self.break_ties, (True, False))

    def _weigh_classes(self, y: NDArray[Any], weights: Array) -> Array:
        """Set ``classes_`` and ``class_weight_``, and return the weight of each row."""
        counted = weights > 0
        labels, counts = np.unique(y[counted], return_counts=True)
        factors = np.ones(len(labels))
        if self.class_weight is not None:
            factors = class_factors(self.class_weight, y, labels, counts)
            weights[counted] *= factors[np.searchsorted(labels, y[counted])]
        self.classes_, self.class_weight_ = labels[factors > 0], factors[factors > 0]
        if len(self.classes_) < 2:
            raise ValueError(
                f"y must hold at least two classes{'' if weights.all() else ' of non-zero weight'}"
                f"; got {len(self.classes_)} class: {self.classes_.tolist()}."
            )
        return weights

    def _fit_pairs(
        self, X: Samples, y: NDArray[Any], rows: NDArray[np.intp], C: Array, method: Method
    ) -> list[Solution]:
        gram, g = self._centred_gram(X, rows, self.cache_size)
        classes = self.classes_.searchsorted(y[rows])
        pairs = multiclass.pairs(len(self.classes_))
        solutions, expansions = [], []
        problems = multiclass.pair_problems(gram, classes, C)
        if len(pairs) > 1 and len(pairs) * len(rows) >= _WATCHED_WORK:
            problems = progress_bar(
                "Pairs of classes", "pairs", iterable=problems, total=len(pairs)
            )
        for members, problem in problems:
            try:
                solution = method.solve(problem)
            except NotSeparableError as error:
                if len(pairs) > 1:
                    error.add_note(f"The classes: {np.unique(y[rows[members]]).tolist()}.")
                raise
            solutions.append(solution)
            expansions.append((members, solution.coefficients))

        support, dual_coef = multiclass.pack(classes, expansions)
        self._keep(X, rows[support], dual_coef, solutions)
        self._keep_shift(gram, g, expansions)
        counts = np.bincount(classes[support], minlength=len(self.classes_))
        self.n_support_ = counts.astype(np.int32)
        self.n_iter_ = np.array([solution.n_iter for solution in solutions], dtype=np.int32)
        if len(pairs) == 1:
            self.alpha_ = np.zeros(len(y))
            self.alpha_[rows] = solution.alpha
            scores = self._training_scores(X, rows, solution.scores)
            self.slack_ = np.maximum(0, 1 - np.where(y == self.classes_[1], scores, -scores))
            self.margin_ = solution.margin
        return solutions

    def _kernel_sums(self, Z: Samples) -> Array:
        if len(self.classes_) == 2:
            return super()._kernel_sums(Z)
        ends, coefficients = np.cumsum(self.n_support_), dense(self.dual_coef_).T
        parts = list(map(slice, ends - self.n_support_, ends))
        vectors, rows = self.support_vectors_, self.support_
        if len(parts) <= 12:  # one pass over Z, with a column of coefficients for each pair
            owner = np.repeat(np.arange(len(parts)), self.n_support_)[:, None]
            by_pair = multiclass.unpack([coefficients * (owner == c) for c in range(len(parts))])
            return self._expand(Z, vectors, rows, by_pair)
        # With many classes those columns would be mostly zeros: take one class at a time.
        return multiclass.unpack(
            [self._expand(Z, vectors[part], rows[part], coefficients[part]) for part in parts]
        )

    def decision_function(self, X: Any) -> Array:
        """Return f(x); with more than two classes, a column for each class or for each pair."""
        scores = self._scores(self._read_new(X))
        if len(self.classes_) == 2:
            return scores[:, 0]
        if self.decision_function_shape == "ovo":
            return scores
        return np.add(*multiclass.tally(scores, len(self.classes_)))

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the label of each sample."""
        scores = self._scores(self._read_new(X))
        if len(self.classes_) == 2:
            return self.classes_[(scores[:, 0] > 0).astype(int)]
        votes, confidence = multiclass.tally(scores, len(self.classes_))
        if self.break_ties and self.decision_function_shape == "ovr":
            votes += confidence
        return self.classes_[votes.argmax(axis=1)]
