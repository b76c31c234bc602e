"""Real data sets, read from installed files. Their credits and terms come from data/NOTICE.md."""

import gzip
import json
import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import numpy as np

_DATA = files("svmcourse.datasets") / "data"


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A sample {(xᵢ, yᵢ)}, i = 1…m, with its provenance.

    Attributes
    ----------
    data : ndarray
        The xᵢ, one a row. Strings and graphs come in an array of objects, so that
        ``data[rows]`` works for every set.
    target : ndarray of shape (m,)
        The yᵢ: class numbers 0, 1, …, or real values.
    names : tuple of str
        ``names[c]`` is the name of class c; for real values, the name of the quantity.
    credit, terms, description : str
        Who made the set, on what terms it may be used, and what it holds.
    feature_names : tuple of str
        The names of the columns of a table; empty for the other sets.

    Examples
    --------
    >>> load_mutag()
    <Dataset of 188 samples: not mutagenic, mutagenic>
    """

    data: np.ndarray
    target: np.ndarray
    names: tuple[str, ...]
    credit: str
    terms: str
    description: str
    feature_names: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Dataset of {len(self.target)} samples: {', '.join(self.names)}>"


def _provenance(title: str) -> dict[str, Any]:
    notice = (_DATA / "NOTICE.md").read_text(encoding="utf-8")
    section = notice.split(f"## {title}\n")[1].split("\n## ")[0]
    entries = dict(re.findall(r"- \*\*(\w+):\*\* (.+)", section))
    return {
        "description": entries["Content"],
        "credit": entries["Credit"],
        "terms": entries["Terms"],
    }


def _read(name: str) -> Any:
    return json.loads(gzip.decompress((_DATA / f"{name}.json.gz").read_bytes()))


def _rows(texts: list[str], drop_duplicates: bool) -> np.ndarray:
    """The rows to keep: all of them, or the first occurrence of each text."""
    if not drop_duplicates:
        return np.arange(len(texts))
    return np.sort(np.unique(np.array(texts, dtype=object), return_index=True)[1])


def load_mnist() -> Dataset:
    """5,000 handwritten digits: x ∈ {0, …, 255}⁷⁸⁴ (uint8) and y ∈ {0, …, 9}.

    The rows are sorted by digit, so shuffle before splitting. ``x.reshape(28, 28)`` is the image.

    Examples
    --------
    >>> load_mnist().data.shape
    (5000, 784)
    """
    with (_DATA / "mnist.npz").open("rb") as file, np.load(file) as arrays:
        images, digits = arrays["images"], arrays["digits"].astype(int)
    return Dataset(images, digits, tuple("0123456789"), **_provenance("MNIST digits"))


def load_breast_cancer() -> Dataset:
    """569 breast masses: x ∈ ℝ³⁰, unscaled, and y = 0 (malignant) or 1 (benign).

    The coding is scikit-learn's. To make the disease the positive class, use ``target == 0``.

    Examples
    --------
    >>> load_breast_cancer().names
    ('malignant', 'benign')
    """
    from sklearn import datasets

    table = datasets.load_breast_cancer()
    return Dataset(
        table.data,
        table.target,
        tuple(table.target_names.tolist()),
        feature_names=tuple(table.feature_names.tolist()),
        **_provenance("Breast cancer"),
    )


def load_health_insurance() -> Dataset:
    """5,473 people in one year, and y = 1 if they saw no doctor in the next, else 0.

    The table is as its source has it. ``person`` is an identifier, ``site`` and ``plan`` are
    categories coded as numbers, the scales differ, and a missing value is NaN.

    Examples
    --------
    >>> import pandas as pd
    >>> people = load_health_insurance()
    >>> pd.DataFrame(people.data, columns=people.feature_names).shape
    (5473, 16)
    """
    columns = _read("health_insurance")
    target = (np.array(columns.pop("visits_next_year")) == 0).astype(int)
    return Dataset(
        np.array(list(columns.values()), dtype=float).T,
        target,
        ("a visit", "no visit"),
        feature_names=tuple(columns),
        **_provenance("Health insurance"),
    )


def load_faces() -> Dataset:
    """200 image patches: x ∈ [0, 1]⁶²⁵ and y = 1 (a face) or 0 (background).

    The faces come first. ``x.reshape(25, 25)`` is the image. Needs scikit-image.

    Examples
    --------
    >>> load_faces().data.shape
    (200, 625)
    """
    try:
        from skimage.data import lfw_subset
    except ImportError as error:
        raise ImportError(
            "load_faces reads its images from scikit-image: pip install scikit-image"
        ) from error

    patches = lfw_subset().reshape(200, -1)
    target = np.repeat([1, 0], 100)
    return Dataset(patches, target, ("background", "face"), **_provenance("Face patches"))


def load_splice(*, drop_duplicates: bool = True) -> Dataset:
    """DNA strings x of 60 letters, and y = 0 (EI), 1 (IE) or 2 (N): the junction at the centre.

    Parameters
    ----------
    drop_duplicates : bool
        Keep the first copy of each string (3,005 of 3,190), so that a split cannot put one copy
        on each side.

    Examples
    --------
    >>> splice = load_splice()
    >>> splice.data[0][30:32], splice.names[splice.target[0]]
    ('GT', 'EI')
    """
    table, names = _read("splice"), ("EI", "IE", "N")
    rows = _rows(table["sequences"], drop_duplicates)
    data = np.array(table["sequences"], dtype=object)
    target = np.array([names.index(name) for name in table["classes"]])
    return Dataset(data[rows], target[rows], names, **_provenance("Splice junctions"))


def load_reuters(
    subset: str = "train", *, topic: str = "grain", drop_duplicates: bool = True
) -> Dataset:
    """News stories x, and y = 1 if the story is about the topic, else 0. For research use only.

    Parameters
    ----------
    subset : {"train", "test"}
        The side of the collection's own split. No story is on both.
    topic : {"grain", "corn"}
        What y marks. The stories are the same for both.
    drop_duplicates : bool
        Keep the first copy of each story.

    Examples
    --------
    >>> load_reuters("train"), load_reuters("test", topic="corn")
    (<Dataset of 1549 samples: other, grain>, <Dataset of 602 samples: other, corn>)
    """
    if subset not in ("train", "test"):
        raise ValueError(f"subset must be 'train' or 'test', got {subset!r}.")
    if topic not in ("grain", "corn"):
        raise ValueError(f"topic must be 'grain' or 'corn', got {topic!r}.")
    table = _read("reuters")[subset]
    rows = _rows(table["texts"], drop_duplicates)
    data, target = np.array(table["texts"], dtype=object), np.array(table[topic])
    return Dataset(
        data[rows], target[rows], ("other", topic), **_provenance("Reuters grain and corn")
    )


def load_mutag() -> Dataset:
    """188 molecules x, as networkx graphs, and y = 1 if mutagenic, else 0.

    A node's ``label`` is its element and an edge's ``bond`` is its type. No two molecules are the
    same, but 13 differ from an earlier one only in bond types, which the graph kernels ignore.

    Examples
    --------
    >>> molecule = load_mutag().data[0]
    >>> len(molecule), sorted({label for _, label in molecule.nodes(data="label")})
    (17, ['C', 'N', 'O'])
    """
    import networkx as nx

    molecules = _read("mutag")
    data = np.empty(len(molecules), dtype=object)
    for row, molecule in enumerate(molecules):
        graph = nx.Graph()
        graph.add_nodes_from((v, {"label": atom}) for v, atom in enumerate(molecule["atoms"]))
        graph.add_edges_from((u, v, {"bond": bond}) for u, v, bond in molecule["bonds"])
        data[row] = graph
    target = np.array([molecule["class"] == 1 for molecule in molecules], dtype=int)
    return Dataset(data, target, ("not mutagenic", "mutagenic"), **_provenance("MUTAG"))


def load_electricity() -> Dataset:
    """Twelve weeks of half-hours x (datetime64), and the electricity demand y in megawatts.

    The rows are in order of time, 48 a day: split them by time, never at random.

    Examples
    --------
    >>> demand = load_electricity()
    >>> print(demand.data[-1], demand.target.shape)
    2000-08-27T23:30 (4032,)
    """
    demand = np.array(_read("electricity"), dtype=float)
    times = np.datetime64("2000-06-05T00:00") + np.timedelta64(30, "m") * np.arange(len(demand))
    return Dataset(times, demand, ("demand (MW)",), **_provenance("Electricity demand"))
