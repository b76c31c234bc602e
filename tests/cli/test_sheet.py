import re
import subprocess

import pypandoc
import pytest
from pypdf import PdfReader

from svmcourse.cli import main
from svmcourse.problems import make_sheet

TITLE = r"<b>R&amp;D</b> & $5 or $6, 100% \(x\) #1 _é_"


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


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def staged_by_git():
    def git(*arguments):
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout.decode()

    git("init")
    git("add", "-A")
    return git("ls-files", "-z").split("\0")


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


def test_a_chosen_name_belongs_to_one_sheet(tmp_path, capsys):
    def exam(kind, *options):
        return sheet(tmp_path, "--name", "exam", "--kinds", kind, "--format", *options)

    assert exam("cover", "md") == exam("cover", "tex") == exam("cover", "md") == 0
    before = contents(tmp_path)
    for options in (["md"], ["md,tex"], ["html"], ["html", "--force"], ["md", "--force"]):
        assert exam("roc", *options) == 1
        assert "exam-key.tex" in capsys.readouterr().err
        assert contents(tmp_path) == before
    assert exam("roc", "md,tex", "--force") == 0
    assert "ROC" in (tmp_path / "exam-key.tex").read_text()


def test_a_damaged_pdf_is_no_sheet_of_ours(tmp_path, capsys):
    (tmp_path / "exam.pdf").write_bytes(b"%PDF-1.4")
    assert sheet(tmp_path, "--name", "exam", "--kinds", "cover") == 1
    assert "this name is taken" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options",
    [[], ["--out", "."], ["--out", "a/b", "--name", "#1 [final] été"], ["--name", "!exam"]],
)
def test_git_takes_the_sheet_and_not_the_key(write, tmp_path, options):
    paths = write("--kinds", "cover", "--format", "html,md,tex", *options)
    paths[1].with_suffix(".pdf").write_text("as pdfLaTeX would")
    staged = [tmp_path / name for name in staged_by_git()]
    assert [path for path in paths if path in staged] == paths[::2]
    assert not [path for path in staged if "-key" in path.name]


@pytest.mark.parametrize("mine", [b"*.log", b"# caf\xe9\r\n*.log\r\n", b"*.log\n!*.md\n"])
def test_a_gitignore_of_the_users_only_gains_a_line(write, tmp_path, mine):
    (tmp_path / ".gitignore").write_bytes(mine)
    for name in ("run.log", "answer-key.md"):
        (tmp_path / name).touch()
    for force in ([], ["--force"]):
        write("--kinds", "cover", "--format", "md", "--out", ".", "--name", "exam", *force)
    now = (tmp_path / ".gitignore").read_bytes()
    assert now.startswith(mine)
    assert now.splitlines() == [*mine.splitlines(), b"/exam-key.*"]
    assert [name for name in staged_by_git() if name[:1].isalpha()] == ["answer-key.md", "exam.md"]


@pytest.mark.parametrize(("extension", "reader"), [("md", "markdown"), ("tex", "latex")])
def test_the_title_stays_text(tmp_path, extension, reader):
    sheet(tmp_path, "--kinds", "cover", "--format", extension, "--title", TITLE, "--name", "a")
    source = (tmp_path / f"a.{extension}").read_text(encoding="utf-8")
    plain = pypandoc.convert_text(source, "plain", reader, extra_args=["--wrap=none", "--quiet"])
    assert plain.splitlines()[0] == TITLE


def test_every_formula_is_typeset_offline(tmp_path, browser):
    sheet(tmp_path, "--title", TITLE, "--name", "a")
    with browser.new_context(offline=True, viewport={"width": 390, "height": 800}) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "a-key.html").as_uri(), timeout=120_000)
        page.evaluate("MathJax.startup.promise.then(() => true)")
        assert len(requests) == 1
        assert page.inner_text("h1") == page.title() == f"{TITLE}: worked key"
        assert page.locator("mjx-container").count() == page.locator(".maths").count() > 500
        assert page.locator("[data-mjx-error], mjx-container [fill=red]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.browser
def test_every_printed_page_names_its_sheet(tmp_path, browser):
    folder, exam = tmp_path / "été 1", ("--name", "exam", "--count")
    assert sheet(folder, *exam, "4", "--format", "pdf") == 0
    assert sorted(p.name for p in tmp_path.glob("*/[!.]*")) == ["exam-key.pdf", "exam.pdf"]
    questions, key = (PdfReader(folder / name).pages for name in ("exam.pdf", "exam-key.pdf"))
    assert len(key) > 1
    stamp = f"Sheet {make_sheet(7, count=4).code}"
    assert all(f"{stamp}, page" in page.extract_text() for page in questions)
    assert all(f"{stamp}. Seed 7, generator version 1, page" in page.extract_text() for page in key)
    assert sheet(folder, *exam, "3", "--format", "md") == 1
    assert sheet(folder, *exam, "4", "--format", "md") == 0


def test_edits_are_kept_unless_forced(tmp_path, capsys):
    options = "--kinds", "cover", "--format", "tex"
    sheet(tmp_path, *options)
    (source,) = tmp_path.glob("sheet-????????.tex")
    source.write_text("mine")
    assert sheet(tmp_path, *options) == 1
    assert "--force" in capsys.readouterr().err
    assert source.read_text() == "mine"
    assert sheet(tmp_path, *options, "--force") == 0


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
