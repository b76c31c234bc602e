"""build, notebooks, init and serve."""

import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from svmcourse.cli import main
from svmcourse.publish._output import checksum, files_in
from svmcourse.publish.notebook import _run
from svmcourse.publish.site.serve import server_for

from ..publish.sample import markdown, write_course, write_notebook


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(write_course(tmp_path / "course"))
    return tmp_path / "course"


def test_a_student_notebook_has_only_the_students_cells(root):
    assert main(["notebooks", "out", "6"]) == 0
    (path,) = (root / "out").glob("*.ipynb")
    text = path.read_text(encoding="utf-8")
    for absent in ("THE SOLUTION", "answer = 4", "THE CHECK", "SLIDE", "SPEAKER", "slideshow"):
        assert absent not in text
    assert "%pip" not in text, "there is no set-up cell until a repository is configured"
    assert "'UNANS'" in text and "A line of slope" in text


def test_a_students_work_is_kept_while_the_rest_is_updated(root, capsys):
    main(["notebooks", "out"])
    (root / "out" / "06-hard-margin.ipynb").write_text("my work")
    source = root / "chapters" / "07-duality.ipynb"
    source.write_text(source.read_text().replace("True.", "Corrected."))
    assert main(["notebooks", "out"]) == 0
    assert "Kept your work in 06-hard-margin.ipynb" in capsys.readouterr().out
    assert (root / "out" / "06-hard-margin.ipynb").read_text() == "my work"
    assert "Corrected." in (root / "out" / "07-duality.ipynb").read_text()


def test_student_notebooks_never_replace_the_chapters(root):
    assert main(["notebooks", "chapters", "--force"]) == 1
    assert "THE SOLUTION" in (root / "chapters" / "06-hard-margin.ipynb").read_text()


def test_init_copies_a_whole_project_and_keeps_edits(tmp_path, capsys):
    edition = tmp_path / "my edition"
    assert main(["init", str(edition)]) == 0
    for name in ("_toc.yml", "Makefile", ".github/workflows/pages.yml", "svmcourse/solver/smo.py"):
        assert (edition / name).is_file()
    (edition / "_config.yml").write_text("title: Mine")
    assert main(["init", str(edition)]) == 1 and "_config.yml" in capsys.readouterr().err
    assert (edition / "_config.yml").read_text() == "title: Mine"


def test_init_copies_the_chapters_named_and_no_plan_that_needs_others(tmp_path, capsys):
    assert main(["init", str(tmp_path / "bad"), "60"]) == 1 and not (tmp_path / "bad").exists()
    assert 'no chapter "60"' in capsys.readouterr().err
    assert main(["init", str(tmp_path), "1", "kernel-trick"]) == 0
    assert {name[:2] for name in files_in(tmp_path / "chapters")} == {"01", "11"}
    assert (tmp_path / "chapters" / "01-risk.checks.py").is_file()
    assert files_in(tmp_path / "plans") == []
    said = capsys.readouterr().err
    assert "lecture-90.yml was not copied" in said and "02-pac" not in said


def test_a_preview_never_replaces_a_whole_site_unasked(root, capsys):
    def snapshot():
        return {name: checksum(site / name) for name in files_in(site)}

    (root / "chapters" / "06-hard-margin.ipynb").unlink()
    write_notebook(root / "chapters" / "08-soft-margin.ipynb", markdown("# 8. Soft"))
    site = root / "_build" / "html"
    assert main(["build"]) == 0
    whole = snapshot()
    for chapter in "78":
        assert main(["build", chapter]) == 0
    assert files_in(root / "_build" / "preview" / "chapters") == ["08-soft-margin.html"]
    for command in (["build"], ["serve", "--port", "0"]):
        assert main([*command, "7", "--out", str(site)]) == 1
        assert "holds a whole site" in capsys.readouterr().err
    assert main(["init", str(site)]) == 1
    assert snapshot() == whole
    assert main(["build", "7", "--out", str(site), "--force"]) == 0
    assert files_in(site / "chapters") == ["07-duality.html"]


def test_a_site_never_replaces_an_edition(tmp_path, monkeypatch, capsys):
    assert main(["init", str(tmp_path)]) == 0
    monkeypatch.chdir(tmp_path)
    assert main(["build", "--out", ".", "--force"]) == 1
    assert "holds a course's sources" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["build", "slides", "figures"])
def test_a_folder_that_cannot_be_written_is_refused_before_anything_runs(
    root, command, monkeypatch, capsys
):
    monkeypatch.delattr(_run, "run")
    assert main([command, "6", "--out", "index.ipynb/out"]) == 1
    assert "Cannot write to" in capsys.readouterr().err


def test_serve_builds_and_serves(root):
    command = [sys.executable, "-m", "svmcourse", "serve", "7", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line.split()[2] for line in server.stdout if line.startswith("Serving"))
            with build_opener(ProxyHandler({})).open(f"{address}chapters/07-duality.html") as reply:
                assert b"A saddle point" in reply.read()
        finally:
            server.terminate()


def test_a_port_in_use_is_refused_before_anything_is_built(root, capsys):
    with server_for(root, 0) as taken:
        assert main(["serve", "--port", str(taken.server_port)]) == 1
    assert "Choose another with --port" in capsys.readouterr().err
    assert not (root / "_build").exists()
