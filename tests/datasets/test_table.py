"""load_table reads a table rightly and says how, or names what it cannot know."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from svmcourse.datasets import load_table

M = 60
RNG = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "dose": RNG.normal(size=M).round(2),
        "income": RNG.integers(500, 90_000, M).astype(float),
        "town": RNG.choice(["Zürich", "New York", "None", "NA"], M),
        "label": RNG.permutation(["sick", "well"] * (M // 2)),
    }
)
SORTED = CLEAN.sort_values("label", ignore_index=True)
DAYS = pd.Series(pd.to_datetime(RNG.integers(19_000, 20_000, M), unit="D"))
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
HEADER, *ROWS = TEXT.splitlines(keepends=True)


@pytest.fixture
def load(tmp_path):
    def load(table, **options):
        text = table if isinstance(table, str) else table.to_csv(index=False)
        (tmp_path / "mine.csv").write_bytes(text.encode())
        return load_table(tmp_path / "mine.csv", "label", **options)

    return load


def with_cell(column, value):
    """The clean table with another value in line 5."""
    table = CLEAN.astype(object)
    table.loc[3, column] = value
    return table


def assert_sample(sample, expected=CLEAN):
    X, y, _ = sample
    assert X.assign(label=y).to_dict("list") == expected.to_dict("list")


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace(",", "|"),
        CLEAN.assign(remarks="checked").to_csv(index=False),
        TEXT.replace(",", " , "),
        TEXT.replace("\n", ",\n"),
        TEXT.replace("-", "−").replace("1", "１"),
        TEXT.replace("ü", "u\u0308", 1).replace("New York", '"new\nyork."', 1),
        "\n" + TEXT + " \n,,,\n",
        CLEAN.to_csv(sep=";", quoting=1),
        "".join([HEADER, *ROWS[:9], HEADER, *ROWS[9:]]),
        TEXT + "Total,123456,,\n",
    ],
    ids=lambda text: "",
)
def test_layout_does_not_matter(load, text):
    assert_sample(load(text))


def test_the_account_names_every_column_and_what_was_dropped(load):
    text = "n,x,pet,void,label\n" + "".join(
        f"{i},{'?' if i == 1 else i % 7 + i / 100},{['cat', 'cat', 'Cat', ''][i % 4]},,{i % 2}\n"
        for i in range(20)
    )
    assert load(text + "n,x,pet,void,label\n20,1,cat,,?\n")[2].splitlines() == [
        "Kept 20 of 22 rows.",
        "  Dropped 1 repeating the header: line 22.",
        "  Dropped 1 with no label: line 23.",
        "n      dropped: a row number",
        "x      numbers from 0 to 6.13; 1 missing ('?')",
        "pet    categories 'cat' (15); 5 missing (blank); read 'Cat' as 'cat'",
        "void   dropped: empty",
        "label  the label: '0' (10), '1' (10)",
    ]


REFUSED = {
    "is empty": "",
    "no row with a label": HEADER,
    "has 4 cells, but line 3 has 2": "".join([HEADER, ROWS[0], "1,2\n", *ROWS[1:]]),
    "has 4 cells, but line 2 has 5": TEXT.replace("Zürich", "Bern").replace(".", ",", 1),
    "quotes in line 62": TEXT + '1,2,"Oslo,sick\n',
    "Two columns are named 'dose'": TEXT.replace("income", "dose"),
    "No column is left.*'n' was dropped: a row number": CLEAN[["label"]].assign(n=range(M)),
    "'dose' has 'about 3' in line 5": with_cell("dose", "about 3"),
    "'dose' has '<0.1' in line 5": with_cell("dose", "<0.1"),
    "'dose' has '10²' in line 5": with_cell("dose", "10²"),
    "'dose' has '1,5' in line 5.*decimal=','": with_cell("dose", "1,5"),
    "'dose' has '.*%' in line 2": CLEAN.assign(dose=CLEAN["dose"].map("{}%".format)),
    "'dose' has '.* mg' in line 2": CLEAN.assign(dose=CLEAN["dose"].map("{} mg".format)),
    "'dose' has 'EUR .*' in line 2": CLEAN.assign(dose=CLEAN["dose"].map("EUR {}".format)),
    "'x' has '1.250'.*thousands": CLEAN.assign(x=["1.250", "980"] * 30).to_csv(sep=";"),
    "'day' has '../../....' in line 2": CLEAN.assign(day=DAYS.dt.strftime("%d/%m/%Y")),
    "'day' has '... .., ....' in line 2": CLEAN.assign(day=DAYS.dt.strftime("%b %d, %Y")),
    "'2024-02-30' in line 61": CLEAN.assign(day=["2024-02-01"] * 59 + ["2024-02-30"]),
    "'Total' in line 62.*summary": TEXT + "3.1,123456,Total,sick\n",
    "'sikc' in line 5, a class with only 1": with_cell("label", "sikc"),
    "'NA' in line 5, which may be a class": with_cell("label", "NA"),
    "only one class": CLEAN.assign(label="sick"),
    "regression": CLEAN.assign(label=CLEAN["dose"]),
    "'Aa' in line 3, and 'AA' elsewhere": CLEAN.assign(gene=["AA", "Aa", "AA", "aa"] * 15),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(load, message):
    with pytest.raises(ValueError, match=message):
        load(REFUSED[message])


def test_another_encoding_is_refused(tmp_path):
    (tmp_path / "mine.csv").write_text(TEXT, encoding="cp1252")
    with pytest.raises(ValueError, match="not UTF-8"):
        load_table(tmp_path / "mine.csv", "label")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"repeats": True}, "repeats must be"),
        ({"decimal": ";"}, "decimal must be"),
        ({"columns": {"dose": "text"}}, "not 'text'"),
        ({"columns": {"does": "ignore"}}, "no column 'does'"),
        ({"columns": {"town": "number"}}, "cannot be read as a number"),
        ({"decimal": ","}, "'dose' has .* cannot be read as a number"),
    ],
)
def test_wrong_options_are_refused(load, options, message):
    with pytest.raises(ValueError, match=message):
        load(CLEAN, **options)


@pytest.mark.parametrize(("decimal", "marks"), [(".", ",."), (",", ".,"), (",", "\u00a0,")])
def test_a_named_decimal_mark_settles_the_numbers(load, decimal, marks):
    written = CLEAN[["dose", "income"]].map(
        lambda value: f"{value:,.2f}".translate(str.maketrans(",.", marks))
    )
    assert_sample(load(CLEAN.assign(**written), decimal=decimal))
    assert_sample(load_table(CLEAN.assign(income=written["income"]), "label", decimal=decimal))


def test_dates_become_days(load):
    table = CLEAN.assign(day=DAYS)
    days = CLEAN.assign(day=(DAYS - pd.Timestamp(0)).dt.days)
    assert_sample(load(table), days)
    assert_sample(load_table(table, "label"), days)


@pytest.mark.parametrize(
    ("written", "options", "classes"),
    [
        (["1", "1.0", "+1", "-1", "NA"], {}, {"1": 36, "-1": 12}),
        (["+", "-", "?"], {}, {"+": 20, "-": 20}),
        (["No", "No", "NO", "yes", "yes."], {}, {"No": 36, "yes": 24}),
        (["None", "1", "2"], {}, {"None": 20, "1": 20, "2": 20}),
        (["NA", "EU", "eu"], {"columns": {"label": "category"}}, {"NA": 20, "EU": 20, "eu": 20}),
    ],
)
def test_labels(load, written, options, classes):
    y = load(CLEAN.assign(label=np.resize(written, M)), **options)[1]
    assert pd.Series(y).value_counts().to_dict() == classes


def test_codes_and_ranges_are_categories(load):
    table = CLEAN.assign(age=["18-25", "26-40", "41+"] * 20, doors=["2", "4", "more"] * 20)
    assert_sample(load(table, columns={"doors": "category"}), table)
    X = load_table(CLEAN.assign(zip=pd.Categorical([10115, 80331] * 30)), "label")[0]
    assert set(X["zip"]) == {"10115", "80331"}


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize(
    ("name", "values"),
    [("case", 1 + np.arange(M)), ("who", [f"P{i:03}" for i in range(M)])]
    + [(name, np.arange(M) // 3 * 17) for name in ("patient_id", "PatientID", "ID", "id_patient")],
)
def test_identifiers_are_dropped(load, name, values, shuffle):
    table = SORTED.assign(**{name: values})
    table = table.sample(frac=1, random_state=0) if shuffle else table
    sample = load(table)
    assert_sample(sample, table.drop(columns=name))
    assert f"{name} dropped: " in " ".join(sample[2].split())


@pytest.mark.parametrize(
    ("values", "shuffle"),
    [
        (np.arange(M) ** 2, True),
        (DAYS.sort_values().to_numpy(), True),
        (np.linspace(1, 0, M), False),
        (np.arange(M) // 3, False),
        (1001 + np.arange(M), True),
        (1000 + np.arange(M) // 2, True),
        (np.arange(M) / 10, True),
    ],
)
def test_a_column_in_the_order_of_the_labels_is_refused(load, values, shuffle):
    table = SORTED.assign(x=values)
    table = table.sample(frac=1, random_state=0) if shuffle else table
    with pytest.raises(ValueError, match="'x' looks like a serial number"):
        load(table)
    assert "x" in load(table, columns={"x": "number"})[0]
    assert "x" not in load(table, columns={"x": "ignore"})[0]


def test_ages_without_a_gap_are_no_row_number(load):
    table = CLEAN.assign(age=np.random.default_rng(1).permutation(20 + np.arange(M)))
    assert_sample(load(table), table)


def test_a_table_may_be_sorted_by_a_measurement(load):
    iris = load_iris(as_frame=True).frame.rename(columns={"target": "label"})
    X, y, _ = load(iris.sort_values("petal length (cm)"), repeats="keep")
    assert X.shape == (150, 4) and len(set(y)) == 3


@pytest.mark.parametrize(
    "groups", [["0", "1", "2", "3+"], [f"{a}-{a + 4}" for a in range(0, 75, 5)]]
)
def test_bands_are_categories(load, groups):
    table = CLEAN.assign(group=groups * (M // len(groups)))
    assert_sample(load(table), table)


def test_a_good_feature_is_no_identifier(load):
    table = SORTED.assign(size=SORTED["dose"] + 10 * (SORTED["label"] == "sick"))
    assert_sample(load(table), table)
    assert_sample(load(CLEAN.sort_values("income")), CLEAN.sort_values("income"))


def test_copies_are_dropped_whatever_their_row_numbers(load):
    twice = pd.concat([CLEAN, CLEAN[:25]])
    assert_sample(load(twice.to_csv()))
    assert_sample(load(twice.assign(n=range(len(twice)))))
    assert_sample(load(twice, repeats="keep"), twice)


@pytest.mark.parametrize(("rows", "width", "values"), [(60, 5, 2), (600, 9, 2), (600, 2, 40)])
def test_repeats_that_chance_explains_are_kept(rows, width, values):
    for seed in range(5):
        answers = np.random.default_rng(seed).integers(values, size=(rows, width))
        table = pd.DataFrame(answers).assign(label=answers[:, 0] % 2)
        assert len(load_table(table, "label")[1]) == rows


def test_repeats_that_may_be_either_are_refused():
    answers = pd.DataFrame(np.random.default_rng(0).integers(2, size=(300, 11)))
    doubled = pd.concat([answers, answers]).rename(columns={10: "label"})
    idle = pd.DataFrame(np.random.default_rng(0).random((200, 8))).assign(label=[0, 1] * 100)
    idle.iloc[::3, :8] = 0
    wide = pd.DataFrame(np.random.default_rng(0).integers(2, size=(600, 30))).assign(label=1)
    wide.loc[::2, "label"] = 0
    single = CLEAN[["income", "label"]]
    for table in (doubled, idle, pd.concat([wide, wide[:40]]), pd.concat([single, single])):
        with pytest.raises(ValueError, match=r"repeats='drop'.*repeats='keep'"):
            load_table(table, "label")
        assert len(load_table(table, "label", repeats="drop")[1]) == len(table.drop_duplicates())


def test_a_frame_is_left_as_it_was():
    table = with_cell("label", None).set_axis([7] * M)
    before = table.copy()
    sample = load_table(table, "label")
    assert_sample(sample, CLEAN.drop(3))
    assert "a class called None" in sample[2]
    pd.testing.assert_frame_equal(table, before)


def test_only_the_call_loads_pandas():
    code = "import sys; sys.modules['pandas'] = None; import svmcourse.datasets"
    subprocess.run([sys.executable, "-c", code], check=True)
