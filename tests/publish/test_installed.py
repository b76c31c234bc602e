"""Installed from a wheel or a git URL, the commands work in an empty folder.

Each new environment borrows this one's dependencies, so nothing is downloaded.
"""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from .sample import ROOT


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


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """Shared, so that the notebooks run only in the first environment."""
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_commands_work_in_an_empty_folder(origin, repository, cache, tmp_path):
    source = f"git+{repository.as_uri()}"
    if origin == "wheel":  # by way of a source distribution
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository)
        (source,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars=dict.fromkeys(("base", "platbase"), tmp_path / "env"))
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python, svmcourse = (Path(paths["scripts"], name) for name in ("python", "svmcourse"))
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
    run(python, "-m", "pip", "install", "--no-compile", *offline, source, cwd=tmp_path)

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
    for folder in ("students", "edition/chapters"):
        names = {path.name for path in (here / folder).glob("*.ipynb")}
        assert names == {path.name for path in (repository / "chapters").glob("*.ipynb")}
    assert list((here / "edition" / "plans").iterdir())
