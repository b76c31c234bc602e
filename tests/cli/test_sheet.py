"""``svmcourse sheet``: its seeds, its names and its messages."""

import re

import pytest
from pypdf import PdfReader

from svmcourse.cli import main

from ..publish.sample import write_edition


def sheet(folder, *options):
    return main(["sheet", "--seed", "7", "--out", str(folder), *options])


@pytest.fixture
def write(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and return the paths that it prints."""
    monkeypatch.chdir(tmp_path)

    def write(*options):
        capsys.readouterr()
        assert main(["sheet", *options]) == 0
        return [tmp_path / line for line in capsys.readouterr().out.splitlines()]

    return write


def seed_of(key):
    return re.search(r"Seed (\d+)", key.read_text(encoding="utf-8"))[1]


def test_the_sheet_withholds_what_the_key_shows(write):
    paths = write("--seed", "7", "--chapters", "07-duality", "--format", "md")
    questions, key = (path.read_text() for path in paths)
    code = re.fullmatch("sheet-([0-9A-F]{8})", paths[0].stem)[1]
    assert paths[1].name == f"sheet-{code}-key.md"
    assert questions.splitlines()[2] == f"Sheet {code}"
    assert (
        key.splitlines()[2] == f"Sheet {code}. Seed 7, generator version 1, with \\-\\-chapters 7"
    )
    assert "Stationarity" in key
    assert "Stationarity" not in questions
    assert set(questions.splitlines()[3:]) < set(key.splitlines())


@pytest.mark.browser
def test_only_the_key_holds_the_seed(write, browser):
    paths = write("--kinds", "cover", "--format", "all")
    seed = seed_of(paths[1])
    assert len(seed) == 24
    holders = []
    for path in paths[0].parent.iterdir():
        text = path.name + path.read_text(encoding="latin-1")
        if path.suffix == ".pdf":
            pdf = PdfReader(path)
            text += str(pdf.metadata) + "".join(page.extract_text() for page in pdf.pages)
        holders += [path] * (seed in text)
    assert sorted(holders) == sorted(paths[1::2])


def test_each_sheet_draws_a_seed_which_makes_it_again(write):
    options = "--chapters", "6", "7", "--format", "md,tex"
    first, second = write(*options), write(*options)
    assert seed_of(first[1]) != seed_of(second[1])
    again = write(*options, "--seed", seed_of(first[1]), "--out", "again")
    assert [(p.name, p.read_bytes()) for p in again] == [(p.name, p.read_bytes()) for p in first]


@pytest.mark.parametrize(("seed", "warned"), [(["--seed", "20270112"], True), ([], False)])
def test_a_short_seed_is_called_guessable(tmp_path, capsys, seed, warned):
    assert main(["sheet", "--kinds", "cover", "--format", "md", "--out", str(tmp_path), *seed]) == 0
    assert ("leave out --seed" in capsys.readouterr().err) == warned


def test_different_sheets_have_different_names(write):
    choices = ["6", "7"], ["8", "10"], ["6", "7", "--count", "3"], ["6", "7", "--title", "Resit"]
    names = [write("--seed", "1", "--format", "md", "--chapters", *c)[0].stem for c in choices]
    assert len(set(names)) == 4
    assert (
        write("--seed", "1", "--format", "tex", "--kinds", "dual", "hard-margin")[0].stem
        == (names[0])
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--kinds", "kkt-tabel"], 'Did you mean "kkt-table"?'),
        (["--chapters", "20"], "chapter 20. Choose from 1 to 19"),
        (["--parts", "5"], "part 5. Choose from 1 to 4"),
        (["--count", "0"], "count must be from 1 to 220"),
        (["--kinds", "cover", "--count", "11"], "from 1 to 10"),
        (["--generator-version", "99"], "no generator version 99"),
        (["--name", "a/b"], "--out"),
        (["--name", "a\nb"], "takes a file name"),
        (["--name", "exam-key"], 'cannot end in "-key"'),
        (["--kinds", "cover", "--format", "md,pdf"], "SVMCOURSE_BROWSER"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(tmp_path, capsys, monkeypatch, options, message):
    monkeypatch.setenv("SVMCOURSE_BROWSER", str(tmp_path / "no-browser"))
    assert sheet(tmp_path / "out", *options) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_the_kinds_are_listed(capsys):
    assert main(["sheet", "--list"]) == 0
    assert "kernel-or-not" in capsys.readouterr().out


def test_an_edition_sets_its_own_chapters_and_its_key_works_anywhere(write, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.chdir(write_edition(tmp_path / "edition", 6, 7))
        sheet, key = write("--format", "tex", "--out", str(tmp_path / "here"))
    assert re.findall(r"chapter (\d+)", sheet.read_text(encoding="utf-8")) == ["6", "7"]
    assert "chapters 6 7" in key.read_text(encoding="utf-8")
    again = write("--format", "tex", "--seed", seed_of(key), "--chapters", "6", "7")
    assert again[1].read_bytes() == key.read_bytes()


def test_a_key_without_options_means_the_same_in_an_edition(write, tmp_path, monkeypatch, capsys):
    options = ["--seed", "7", "--count", "3", "--format", "md"]
    _, key = write(*options)
    monkeypatch.chdir(root := write_edition(tmp_path / "edition", 6, 7))
    assert main(["sheet", *options]) == 0
    assert "choose them with --chapters 6 7" in capsys.readouterr().err
    assert (root / "sheets" / key.name).read_bytes() == key.read_bytes()
    assert main(["sheet", "--list"]) == 0
    said = capsys.readouterr()
    assert [line.split()[0] for line in said.out.splitlines()] == ["Kind", "hard-margin", "dual"]
    assert "this edition's problems: --chapters 6 7" in said.err
