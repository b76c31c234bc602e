"""Chapter 14's recipe, taken from its notebook, on tables that could mislead it."""

import ast
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

CHAPTER = Path(__file__).resolve().parents[2] / "chapters" / "14-case-studies.ipynb"


@pytest.fixture(scope="module")
def recipe():
    """The names that the set-up cell and the section define, without the demonstration."""
    cells = nbformat.read(CHAPTER, 4).cells
    starts = {c.metadata.get("svmcourse", {}).get("section"): i for i, c in enumerate(cells)}
    setup = next(cell for cell in cells if cell.cell_type == "code")
    names = {}
    for cell in [setup, *cells[starts["own-table"] : starts["summary"]]]:
        if cell.cell_type == "code" and "check" not in cell.metadata.get("tags", []):
            code = ast.parse(cell.source)
            code.body = [step for step in code.body if not isinstance(step, ast.With | ast.Expr)]
            exec(compile(code, CHAPTER.name, "exec"), names)
    return names


@pytest.fixture
def save(tmp_path):
    def save(table, index=False, **options):
        table.to_csv(tmp_path / "mine.csv", index=index, **options)
        return tmp_path / "mine.csv"

    return save


def error(results):
    return float(results["error rate"]["SVM"].split("%")[0]) / 100


def patients(classes=("sick", "well")):
    rng = np.random.default_rng(0)
    y = np.arange(90) % len(classes)
    measured = rng.normal(size=(90, 2)).round(4) + 5 * y[:, None]
    return pd.DataFrame(measured, columns=["a", "b"]).assign(label=np.array(classes)[y])


def test_none_is_a_class(recipe, save):
    path = save(patients(["None", "Mild", "Severe"]))
    results, search = recipe["assess"](path, "label")
    assert list(search.classes_) == ["Mild", "None", "Severe"] and error(results) < 0.1
    with pytest.raises(ValueError, match=r"missing in 30 of 90 rows.*None.*file's name"):
        recipe["assess"](pd.read_csv(path, na_values="?"), "label")


def test_yes_or_no_answers_keep_their_repeats(recipe, save, capsys):
    rng = np.random.default_rng(0)
    answers = rng.random((600, 5)) < 0.5
    label = (answers.sum(axis=1) >= 3) ^ (rng.random(600) < 0.1)
    table = pd.DataFrame(np.where(answers, "yes", "no")).assign(label=label)
    results, _ = recipe["assess"](save(table), "label")
    assert 0.05 < error(results) < 0.15
    assert "Kept 600 of 600 rows" in capsys.readouterr().out


def test_row_numbers_do_not_predict_sorted_random_labels(recipe, save, capsys):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)))
    path = save(table.assign(label=np.repeat(["a", "b"], 100)), index=True)
    results, _ = recipe["assess"](path, "label")
    assert 0.35 < error(results) < 0.65
    assert "Unnamed: 0  dropped" in capsys.readouterr().out
    assert list(recipe["tidy"](pd.read_csv(path), "label")[0]) == ["0", "1", "2"]


@pytest.mark.parametrize("read", [Path, pd.read_csv])
@pytest.mark.parametrize("token", ["-", " ?", "#error"])
def test_a_mark_among_numbers_is_missing(recipe, save, capsys, token, read):
    table = patients().astype(object)
    table.loc[3, "a"] = token
    X, _ = recipe["tidy"](read(save(table)), "label")
    np.testing.assert_array_equal(X["a"], patients()["a"].mask(X.index == 3))
    assert f"1 missing ({token.strip()!r})" in capsys.readouterr().out


def test_a_row_of_units_is_named(recipe, save, capsys):
    units = pd.DataFrame([{"a": "mm", "b": "kg", "label": ""}])
    X, _ = recipe["tidy"](save(pd.concat([units, patients()])), "label")
    pd.testing.assert_frame_equal(X, patients()[["a", "b"]])
    assert "Dropped 1 with no label: line 2." in capsys.readouterr().out
    with pytest.raises(ValueError, match="'text' in line 2"):
        recipe["assess"](save(pd.concat([units.assign(label="text"), patients()])), "label")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace("label", "Label"),
        lambda text: text.replace("sick", " sick ", 9).replace(",sick", ",SICK", 9),
    ],
    ids=["semicolons", "tabs", "capital", "spellings"],
)
def test_other_ways_to_write_a_table_give_the_clean_sample(recipe, save, change):
    path = save(patients())
    path.write_text(change(path.read_text()))
    X, y = recipe["tidy"](path, "label")
    pd.testing.assert_frame_equal(X.assign(label=list(y)), patients())


def test_a_title_or_a_wrong_separator_is_named(recipe, save):
    path = save(patients(), sep=";")
    with pytest.raises(ValueError, match=r"columns are 'a;b;label'.*separator"):
        recipe["assess"](pd.read_csv(path), "label")
    path.write_text("My patients\n" + path.read_text())
    with pytest.raises(ValueError, match=r"'My patients'.*title"):
        recipe["assess"](path, "label")


def test_a_frame_from_read_csv_is_assessed(recipe, save):
    table = pd.read_csv(save(recipe["table"][:150], na_rep="?"), na_values="?")
    results, search = recipe["assess"](table, "diagnosis")
    assert list(results.index) == ["SVM", "majority", "neighbours", "logistic"]
    assert list(search.classes_) == ["benign", "malignant"] and error(results) < 0.25


@pytest.mark.parametrize("part", [slice(None), ["mixed", "kind", "label"], [0, "label"]])
def test_the_pipeline_takes_every_type_of_column(recipe, part):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            0: [*rng.random(29), np.inf],
            "empty": np.nan,
            "count": pd.array([1, None, 3] * 10, dtype="Int64"),
            "mixed": ["one", "two", None, 4.5, True] * 6,
            "flag": [True, False] * 15,
            "kind": pd.Categorical(["é", None, "b"] * 10),
            "when": rng.permutation(pd.date_range("2000-01-01", periods=30)),
            "label": np.repeat([1, 2, 3], 10),
        }
    )
    X, y = recipe["tidy"](table.loc[:, part], "label", repeats="keep")
    said = recipe["clone"](recipe["learner"]).fit(X[:25], y[:25]).predict(X[25:])
    assert len(said) == 5 and set(said) <= {"1", "2", "3"}
