"""The legend of `plot_decision`, and its slices through more than two columns."""

from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from svmcourse import SVC, SVR
from svmcourse.kernels import Linear, Spectrum
from svmcourse.plotting import plot_decision

X = np.random.default_rng(0).normal(size=(41, 3))
y = np.where(X.sum(axis=1) > 0, "$5-$9", "_low")
TABLE = pd.DataFrame({"kind": pd.Categorical(np.where(X[:, 2] > -0.5, "u", "v"))})
TABLE = TABLE.assign(a=np.r_[np.nan, X[1:, 0]], b=X[:, 1], n=np.arange(41) % 3)
STEPS = make_column_transformer((OneHotEncoder(), ["kind"]), remainder=SimpleImputer())
MODEL = make_pipeline(STEPS, SVC(kernel="linear")).fit(TABLE, y)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def line(ax, name):
    (points,) = [line.get_xydata() for line in ax.lines if line.get_gid() == name]
    return points[np.isfinite(points).all(axis=1)]


def note(ax):
    return " ".join(ax.texts[0].get_text().split())


def offsets(ax, wanted):
    layers = [item for item in ax.collections if wanted in (item.get_gid(), item.get_label())]
    return sorted(tuple(point) for item in layers for point in item.get_offsets().tolist())


def test_the_legend_has_the_users_labels_as_text():
    ax = plot_decision(SVC().fit(X[:, :2], y), X[:, :2], y, plt.subplots()[1], resolution=9)
    texts = [text.get_text() for text in ax.get_legend().get_texts()]
    assert texts == [r"\$5-\$9", "\N{ZERO WIDTH SPACE}_low", "support vector"]
    assert not ax.texts


@pytest.mark.parametrize("count", [2, 3])
def test_the_legend_and_the_note_fit_in_the_figure(count):
    given = X[:, :count], np.where(X[:, 0] > 0, "a", "a very long name for a class " * 2)
    figure = plot_decision(SVC().fit(*given), *given, resolution=9).figure
    figure.draw_without_rendering()
    drawn = figure.get_tightbbox()
    assert (drawn.min >= 0).all() and (drawn.max <= figure.get_size_inches()).all()


def test_a_one_class_model_has_no_margin_boundaries():
    ax = plot_decision(svm.OneClassSVM().fit(X), X, resolution=9)
    assert [line.get_gid() for line in ax.lines] == ["boundary"]


@pytest.mark.parametrize("kind", [bool, Fraction])
def test_two_columns_of_any_numbers_are_drawn_whole(kind):
    corners, signs = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
    given = [list(map(kind, row)) for row in corners]
    ax = plot_decision(SVC().fit(corners, signs), given, signs, resolution=9)
    assert offsets(ax, "support vector") == list(map(tuple, corners)) and not ax.texts


def test_a_panel_with_the_courses_labels_has_a_legend_only_if_asked():
    signs = np.sign(X[:, 0])
    given = SVC().fit(X[:, :1], signs), X[:, :1], signs
    assert plot_decision(*given, plt.subplots()[1]).get_legend() is None
    assert plot_decision(*given, plt.subplots()[1], legend=True).get_legend()
    assert plot_decision(*given).get_legend()


def test_a_slice_lies_where_it_says_and_marks_the_points_that_it_misrepresents():
    ax = plot_decision(lambda Z: Z @ [1, 2, 3], X, y, columns=(2, 0), at={1: 0.5}, resolution=9)
    assert line(ax, "boundary") @ [3, 1] == pytest.approx(-1)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("column 2", "column 0")
    assert "Slice at column 1 = 0.5." in note(ax) and "Hollow" in note(ax)
    differs = (X @ [1, 2, 3] > 0) != (X @ [1, 0, 3] + 1 > 0)
    assert offsets(ax, "hollow") == sorted(map(tuple, X[differs][:, [2, 0]])) != []


@pytest.mark.parametrize(("at", "kind"), [(None, "u"), ({"kind": "v"}, "v")])
def test_a_pipeline_on_a_table_with_text_and_a_gap(at, kind):
    ax = plot_decision(MODEL, TABLE, y, at=at, support=True, resolution=9)
    a, b = line(ax, "boundary").T
    on_boundary = pd.DataFrame({"kind": kind, "a": a, "b": b, "n": 1})
    assert MODEL.decision_function(on_boundary) == pytest.approx(0, abs=1e-9)
    assert f"kind = {kind}, n = 1." in note(ax) and "missing value: 1." in note(ax)
    supports = TABLE.iloc[MODEL[-1].support_].dropna()
    assert offsets(ax, "support vector") == sorted(zip(supports.a, supports.b, strict=True))


def test_a_kernel_on_a_column_of_text_has_its_support_vectors_ringed():
    table = TABLE[["b", "n", "kind"]]
    model = SVC(kernel=Linear().on(["b", "n"]) + Spectrum(1).on("kind")).fit(table, y)
    ax = plot_decision(model, table, y, support=True, resolution=3)
    assert offsets(ax, "support vector") == sorted(
        map(tuple, table.iloc[model.support_, :2].values)
    )


def test_a_regressor_is_cut_along_one_column_and_many_others_are_summed_up():
    wide = np.tile(X, 4)
    model = SVR().fit(wide, X[:, 1])
    ax = plot_decision(model, wide, X[:, 1], columns=1, at={0: 2})
    x, values = line(ax, "score").T
    rows = np.tile(np.median(wide, axis=0), (len(x), 1))
    rows[:, 0], rows[:, 1] = 2, x
    assert values == pytest.approx(model.predict(rows))
    assert "column 0 = 2, the median or commonest value of 10 other columns" in note(ax)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["a", "z"]}, "names 'z', but X has the columns"),
        ({"columns": ["a", "a"]}, "two different"),
        ({"columns": ["a", "kind"]}, "cannot be an axis"),
        ({"at": {"kind": "w"}}, "must be one of"),
        ({"at": {"n": "w"}}, "must be a number"),
        ({"at": {"a": 0}}, "is an axis"),
        ({"slacks": True}, "lie off it"),
    ],
)
def test_a_slice_that_cannot_be_drawn_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        plot_decision(MODEL, TABLE, y, **options)
