"""A sheet's folder: no key goes into git, or lies beside another sheet."""

import subprocess

import pytest

from svmcourse.cli import main


def sheet(folder, *options):
    return main(["sheet", "--seed", "7", "--out", str(folder), *options])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def staged_by_git():
    def git(*arguments):
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout.decode()

    git("init")
    git("add", "-A")
    return git("ls-files", "-z").split("\0")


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
def test_git_takes_the_sheet_and_not_the_key(tmp_path, monkeypatch, capsys, options):
    monkeypatch.chdir(tmp_path)
    assert main(["sheet", "--kinds", "cover", "--format", "html,md,tex", *options]) == 0
    paths = [tmp_path / line for line in capsys.readouterr().out.splitlines()]
    paths[1].with_suffix(".pdf").write_text("as pdfLaTeX would")
    staged = [tmp_path / name for name in staged_by_git()]
    assert [path for path in paths if path in staged] == paths[::2]
    assert not [path for path in staged if "-key" in path.name]


@pytest.mark.parametrize("mine", [b"*.log", b"# caf\xe9\r\n*.log\r\n", b"*.log\n!*.md\n"])
def test_a_gitignore_of_the_users_only_gains_a_line(tmp_path, monkeypatch, mine):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".gitignore").write_bytes(mine)
    for name in ("run.log", "answer-key.md"):
        (tmp_path / name).touch()
    for force in ([], ["--force"]):
        assert sheet(".", "--kinds", "cover", "--format", "md", "--name", "exam", *force) == 0
    now = (tmp_path / ".gitignore").read_bytes()
    assert now.startswith(mine)
    assert now.splitlines() == [*mine.splitlines(), b"/exam-key.*"]
    assert [name for name in staged_by_git() if name[:1].isalpha()] == ["answer-key.md", "exam.md"]
