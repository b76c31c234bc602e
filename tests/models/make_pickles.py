"""Pickle every estimator and kernel with release 0.1.0, and record what each model shows.

    mkdir ../release && git archive 65d900c svmcourse | tar -x -C ../release
    PYTHONPATH=../release python tests/models/make_pickles.py

Run this again only to add a case. test_pickles.py takes its samples from here.
"""

import gzip
import pickle
import subprocess
import sys
from dataclasses import is_dataclass
from inspect import ismethod
from itertools import pairwise
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from svmcourse import SVC, SVR, KernelPCA, KernelRidge, OneClassSVM, Perceptron
from svmcourse import kernels as ks
from svmcourse.selection import MultipleKernelSVC, Nystroem

RELEASE = "65d900c"
FILE = Path(__file__).with_name("every-class-0.1.0.pickle.gz")

# Formulas, since a random generator may change its stream. The last three rows are new samples.
M, ROWS = 9, np.arange(12)
TWO, THREE, VALUES = ROWS[:M] % 2, np.array(list("abc"))[ROWS[:M] % 3], np.cos(ROWS[:M])
VECTORS = np.sin(np.outer(ROWS + 1, [1, 2.3, 3.7]) ** 2) + np.outer(ROWS % 2, [3, 0, 1])
STRINGS = ["".join("abc"[(i * j + j * j // 3) % 3] for j in range(3 + i)) for i in range(12)]
GRAPHS = [(nx.path_graph, nx.wheel_graph)[i % 2](3 + i // 2) for i in range(12)]
for graph in GRAPHS:
    nx.set_node_attributes(graph, {v: "CNO"[v * len(graph) % 3] for v in graph}, "label")
TABLE = pd.DataFrame(VECTORS, columns=["a", "b", "c"])


def shared_pairs(s, t):
    return len(set(pairwise(s)) & set(pairwise(t)))


def squared_products(X, Z):
    return (X @ Z.T) ** 2


class Cauchy(ks.Kernel, psd=True):
    """A user's own kernel."""

    width: float = 1.0

    def evaluate(self, X, Z):
        return 1 / (1 + ((X[:, None] - Z) ** 2).sum(axis=2) / self.width**2)


ESTIMATORS = {
    "SVC": (SVC(tol=1e-8, class_weight={0: 2}), TWO),
    "SVC, three classes": (SVC(tol=1e-8), THREE),
    "SVR": (SVR(tol=1e-8), VALUES),
    "OneClassSVM": (OneClassSVM(tol=1e-8), None),
    "KernelRidge": (KernelRidge(), VALUES),
    "KernelPCA": (KernelPCA(n_components=2), None),
    "Perceptron": (Perceptron(), TWO),
    "Nystroem": (Nystroem(ks.Linear(), n_components=3, random_state=1), None),
}
ON_VECTORS = {
    "Linear": ks.Linear(),
    "Polynomial": ks.Polynomial(2, offset=1),
    "Gaussian": ks.Gaussian(0.5),
    "Laplacian": ks.Laplacian(0.5),
    "Sigmoid": ks.Sigmoid(0.02, 0),
    "Bilinear": ks.Bilinear(np.diag([1.0, 2.0, 0.0])),
    "sum": ks.Linear() + ks.Gaussian(1),
    "product": ks.Linear() * ks.Gaussian(1),
    "multiple": 2.5 * ks.Linear(),
    "constant": ks.Linear() + 1,
    "power": ks.Linear() ** 2,
    "polynomial of": ks.Gaussian(1).polynomial([1, 0, 0.5]),
    "exp": ks.Gaussian(1).exp(),
    "weighted": ks.Gaussian(1).weighted(sum),
    "normalized": ks.Linear().normalized(),
    "centered": ks.Linear().centered(VECTORS[:5]),
    "centered Gaussian": ks.Gaussian(1).centered(VECTORS[:5]),
    "composed": ks.Gaussian(1).compose(max),
    "on": ks.Gaussian(1).on([0, 1]) + ks.Linear().on(2),
    "bare callable": squared_products,
    "subclass": Cauchy(2.0),
}
ON_STRINGS = {
    "Spectrum": ks.Spectrum(2),
    "Subsequence": ks.Subsequence(2, 0.5),
    "WeightedDegree": ks.WeightedDegree(3),
    "from_function": ks.from_function(shared_pairs),
    "centered Spectrum": ks.Spectrum(2).centered(STRINGS[:5]),
}
ON_GRAPHS = {
    "Walk": ks.Walk(2),
    "RandomWalk": ks.RandomWalk(0.3),
    "GeometricWalk": ks.GeometricWalk(0.01),
    "GeometricWalk, no labels": ks.GeometricWalk(0.01, use_labels=False),
    "ShortestPath": ks.ShortestPath(),
    "WeisfeilerLehman": ks.WeisfeilerLehman(2),
}


def cases():
    """Yield a name, a model that is not fitted, twelve samples and the targets of nine."""
    K = ks.Gaussian(0.5)(VECTORS, VECTORS[:M])
    for name, (model, y) in ESTIMATORS.items():
        for form, kernel, X in [
            ("linear", ks.Linear(), VECTORS),
            ("dense", "rbf", VECTORS),
            ("sparse", "linear", sparse.csr_matrix(VECTORS)),
            ("precomputed", "precomputed", K),
            ("DataFrame", ks.Gaussian(1).on([2, 0]), TABLE),
        ]:
            if name == "Nystroem":  # which takes no kernel by name
                kernel = {"dense": ks.Gaussian(1), "sparse": ks.Linear()}.get(form, kernel)
            if (name, form) != ("Nystroem", "precomputed"):
                yield f"{name}, {form}", clone(model).set_params(kernel=kernel), X, y
        yield f"{name}, Pipeline", make_pipeline(StandardScaler(), clone(model)), VECTORS, y
    mixture = MultipleKernelSVC([ks.Linear().on(1), ks.Gaussian(0.1)], tol=1e-6)
    for form, X in {"dense": VECTORS, "sparse": sparse.csr_matrix(VECTORS), "table": TABLE}.items():
        yield f"MultipleKernelSVC, {form}", clone(mixture), X, TWO
    yield "MultipleKernelSVC, Pipeline", make_pipeline(StandardScaler(), mixture), VECTORS, TWO
    yield "SVC, hard margin", SVC(kernel="linear", C=np.inf, tol=1e-8), VECTORS, TWO
    yield (
        "KernelPCA, inverse",
        KernelPCA(2, kernel="rbf", fit_inverse_transform=True),
        VECTORS,
        None,
    )
    for X, kernels in [(VECTORS, ON_VECTORS), (STRINGS, ON_STRINGS), (GRAPHS, ON_GRAPHS)]:
        for name, kernel in kernels.items():
            yield f"kernel: {name}", SVC(kernel=kernel, tol=1e-8), X, TWO


def answers(model, X):
    """What each of the model's methods says of the new samples."""
    methods = ("decision_function", "predict", "score_samples", "transform")
    found = {name: getattr(model, name)(X[M:]) for name in methods if hasattr(model, name)}
    if getattr(model, "fit_inverse_transform", False):
        found["inverse_transform"] = model.inverse_transform(found["transform"])
    return {name: value.tolist() for name, value in found.items()}


def attributes(value, path=""):
    """What a fit leaves for its user, as built-in values under paths such as .certificate_.gap."""
    if isinstance(value, Pipeline):
        return attributes(value[-1], path)
    if isinstance(value, ks.Kernel):
        return {path: repr(value)}
    if isinstance(value, BaseEstimator) or is_dataclass(value):
        found = {}
        for name in dir(value):
            wanted = name[0] != "_" and (is_dataclass(value) or name[-1] == "_")
            if wanted and hasattr(value, name) and not ismethod(getattr(value, name)):
                found |= attributes(getattr(value, name), f"{path}.{name}")
        return found
    array = value.toarray() if sparse.issparse(value) else np.asarray(value)
    return {path: list(map(str, array.flat)) if array.dtype == object else array.tolist()}


def final_classes(base):
    """The names of the package's classes below ``base`` from which no other derives."""
    for cls in base.__subclasses__():
        if cls.__module__.startswith("svmcourse.") and not cls.__subclasses__():
            yield f"{cls.__module__}.{cls.__name__}"
        yield from final_classes(cls)


def main():
    package = Path(sys.modules["svmcourse"].__file__).parent
    for path in package.rglob("*.py"):
        name = f"{RELEASE}:{path.relative_to(package.parent).as_posix()}"
        released = subprocess.run(["git", "show", name], cwd=FILE.parent, capture_output=True)
        if released.returncode or released.stdout != path.read_bytes():
            sys.exit(f"{path} is not that of release {RELEASE}.")
    models = {}
    for name, model, X, y in cases():
        model.fit(X[:M], y)
        said = answers(model, X)  # first, so that whatever a use leaves behind is pickled too
        models[name] = {
            "pickle": pickle.dumps(model),
            "answers": said,
            "attributes": attributes(model),
            "printed": repr(model),
        }
    classes = sorted({*final_classes(ks.Kernel), *final_classes(BaseEstimator)})
    FILE.write_bytes(gzip.compress(pickle.dumps({"classes": classes, "models": models}), mtime=0))


if __name__ == "__main__":
    main()
