"""The set-up cell, Binder's files and the workflow that publishes both."""

import os
import sys
import venv

import pytest
import yaml
from IPython.core.inputtransformer2 import TransformerManager
from packaging.specifiers import SpecifierSet

from svmcourse.publish.notebook.repository import SITE_BRANCH, Repository

from .project import PYPROJECT, ROOT, run

REPOSITORY = Repository("https://github.com/O/N", "main")

# A shell whose %pip prints its arguments and installs a library that says which copy it is.
SHELL = """\
import pathlib, sysconfig

class get_ipython:
    def run_line_magic(self, name, line):
        print(name, line)
        site = pathlib.Path(sysconfig.get_path("purelib"))
        (site / "svmcourse-1.dist-info").mkdir()
        (site / "svmcourse").mkdir()
        (site / "svmcourse" / "__init__.py").write_text("copy = 'installed'")
        __import__("importlib").invalidate_caches()
"""


@pytest.mark.parametrize("first", ["", "try: import svmcourse\nexcept ImportError: pass"])
@pytest.mark.parametrize(
    "left_over", ["notes.txt", "svmcourse/notes.txt", "svmcourse/__init__.py", "svmcourse.py"]
)
def test_the_set_up_cell_installs_once_whatever_is_left_over(left_over, first, tmp_path):
    venv.create(tmp_path / "venv", symlinks=os.name != "nt")
    python = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    (tmp_path / left_over).parent.mkdir(exist_ok=True)
    (tmp_path / left_over).write_text("copy = 'left over'")
    cell = TransformerManager().transform_cell(REPOSITORY.set_up_cell)
    last = "import svmcourse; print(svmcourse.copy)"
    command = f'pip install --quiet "{REPOSITORY.requirement}" pandas scikit-image'
    session = run(python, "-E", "-c", "\n".join([SHELL, first, cell, last]), cwd=tmp_path)
    assert session.splitlines() == [command, "installed"]
    assert run(python, "-E", "-c", "\n".join([SHELL, cell, last]), cwd=tmp_path) == "installed\n"


def test_binder_is_given_a_python_that_the_library_takes():
    name, version = REPOSITORY.binder_files["runtime.txt"].strip().split("-")
    assert name == "python"
    assert version in SpecifierSet(PYPROJECT["project"]["requires-python"])
    assert REPOSITORY.requirement in REPOSITORY.binder_files["requirements.txt"].splitlines()


@pytest.fixture(scope="module")
def jobs():
    return yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_text("utf-8"))["jobs"]


def test_the_workflow_deploys_the_site_alone_with_githubs_actions(jobs):
    def step(job, action):
        (found,) = (s for s in jobs[job]["steps"] if s.get("uses", "").startswith(f"{action}@"))
        return found

    assert step("build", "actions/upload-pages-artifact")["with"] == {"path": "_build/html"}
    assert step("deploy", "actions/deploy-pages")
    assert jobs["deploy"]["needs"] == "build"
    assert jobs["deploy"]["permissions"] == {"pages": "write", "id-token": "write"}
    assert jobs["deploy"]["environment"]["name"] == "github-pages"


@pytest.mark.skipif(sys.platform != "linux", reason="The workflow runs on Linux.")
def test_the_workflow_commits_the_site_alone_for_colab_and_binder(jobs, tmp_path):
    origin = tmp_path / "origin"
    run("git", "init", "--quiet", "--bare", origin)
    variables = {"GITHUB_ACTOR": "me", "GITHUB_SHA": "0", "GIT_CONFIG_GLOBAL": os.devnull}
    for number, chapter in enumerate(["notebooks/dropped.ipynb", "notebooks/06.ipynb"]):
        clone = tmp_path / f"clone-{number}"
        run("git", "clone", "--quiet", origin, clone)
        public = {".nojekyll", "_static/site.css", "binder/runtime.txt", "index.html", chapter}
        hidden = {".svmcourse-files.json", ".doctrees/06.doctree", "notebooks/.hidden"}
        for name in ["key.html", *(f"_build/html/{name}" for name in public | hidden)]:
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            (clone / name).write_text(name)
        (clone / ".gitignore").write_text((ROOT / ".gitignore").read_text("utf-8"))
        environment = os.environ | variables | {"RUNNER_TEMP": str(clone)}
        run("bash", "-e", "-c", jobs["build"]["steps"][-1]["run"], cwd=clone, env=environment)
        listed = run("git", "-C", origin, "ls-tree", "-r", "--name-only", SITE_BRANCH)
        assert set(listed.split()) == public
