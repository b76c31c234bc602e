"""Installed from a wheel or a git URL, the commands work in an empty folder.

Each new environment borrows this one's dependencies, so nothing is downloaded.
"""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from svmcourse.publish._output import checksum, files_in

from .sample import ROOT, code, markdown, write_notebook


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the work tree as it stands."""
    folder = tmp_path_factory.mktemp("repository")
    git = ("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run(*git, "init", "--quiet")
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message", "The course")
    run(*git, "checkout", "--quiet", "--", ".")
    return folder


def install(source, folder):
    """The folders of a new environment that has the package."""
    venv.create(folder / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars=dict.fromkeys(("base", "platbase"), folder / "env"))
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
    pip = (Path(paths["scripts"], "python"), "-m", "pip")
    run(*pip, "install", "--no-compile", *offline, source, cwd=folder)
    return paths


@pytest.fixture(scope="module")
def paths(repository, tmp_path_factory):
    """An install from a wheel, made by way of a source distribution."""
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repository)
    (wheel,) = folder.glob("*.whl")
    return install(wheel, folder)


def test_a_git_url_installs_what_the_wheel_does(paths, repository, tmp_path):
    def contents(paths):
        package = Path(paths["purelib"], "svmcourse")
        names = (name for name in files_in(package) if "__pycache__" not in name)
        return {name: checksum(package / name) for name in names}

    from_git = install(f"git+{repository.as_uri()}", tmp_path)
    assert contents(from_git) == contents(paths)
    assert "build" in run(Path(from_git["scripts"], "svmcourse"), "--help", cwd=tmp_path)


def test_an_installed_wheel_makes_the_students_wheel_less_its_sources(paths, tmp_path):
    script = (
        "from svmcourse.publish.course import find_course\n"
        "from svmcourse.publish.site._wheel import student_wheel\n"
        "open('students.whl', 'wb').write(student_wheel(find_course())[1])"
    )
    run(Path(paths["scripts"], "python"), "-c", script, cwd=tmp_path)
    names = ZipFile(tmp_path / "students.whl").namelist()
    packed = Path(paths["purelib"], "svmcourse", "_course")
    beside = {f"chapters/{name}" for name in files_in(packed / "chapters") if ".ipynb" not in name}
    assert {name.partition("/_course/")[2] for name in names if "/_course/" in name} == beside


def test_commands_work_in_an_empty_folder(paths, repository, tmp_path):
    python, svmcourse = (Path(paths["scripts"], name) for name in ("python", "svmcourse"))
    cache = tmp_path / "cache"
    here = tmp_path / "empty folder é"
    here.mkdir()
    options = {"cwd": here, "env": os.environ | {"SVMCOURSE_CACHE": str(cache), "PYTHONPATH": ""}}
    where = run(python, "-c", "import svmcourse; print(svmcourse.__file__)", **options)
    assert where.startswith(paths["purelib"])
    run(svmcourse, "build", "6", **options)
    run(svmcourse, "slides", "6", **options)
    run(svmcourse, "notebooks", "students", **options)
    run(svmcourse, "init", "edition", **options)
    for page in ("preview/chapters", "preview/slides", "slides"):
        assert "svm-host" in (here / "_build" / page / "06-hard-margin.html").read_text("utf-8")
    lessons = {p.name for top in ("chapters", "labs") for p in (repository / top).glob("*.ipynb")}
    for pattern in ("students/*.ipynb", "edition/[cl]*/*.ipynb"):
        assert {path.name for path in here.glob(pattern)} == lessons
    assert list((here / "edition" / "plans").iterdir())
    assert not [name for name in files_in(here / "_build") if name.endswith((".py", ".toml"))]
    beside = {path.name for path in (here / "students").glob("[!.]*")} - lessons
    assert beside == {"solutions", *(f"{p.stem}.svmlab" for p in repository.glob("labs/*.ipynb"))}

    # A lecturer's files count, though the wheel is what runs. Ours stand in for what they lack.
    chapters = here / "edition" / "chapters"
    (chapters / "07-duality.quiz.toml").unlink()
    for stem in ("06-hard-margin", "20-mine"):
        (chapters / f"{stem}.checks.py").write_text(
            f"from svmcourse.exercises import *\nEXERCISES = {{'{stem[:2]}-a': ValueExercise(7)}}"
        )
    source = "from svmcourse.exercises import *\nassert check('06-a', 7) and check('20-a', 7)"
    write_notebook(chapters / "20-mine.ipynb", markdown("# Mine"), code(source), code("quiz(7)"))
    run(svmcourse, "slides", chapters / "20-mine.ipynb", **options)
