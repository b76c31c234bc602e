"""Whatever is imported is declared, in the library and in each extra."""

import ast
import shutil
import sys
from functools import cache
from importlib.metadata import packages_distributions

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from svmcourse.publish.notebook.repository import CHAPTER_PACKAGES

from .project import PYPROJECT, ROOT, requirements, run

PUBLISH = sorted(ROOT.glob("svmcourse/publish/**/*.py"))
LIBRARY = sorted(set(ROOT.glob("svmcourse/**/*.py")) - set(PUBLISH))
LIBRARY += sorted(ROOT.glob("chapters/*.checks.py"))
CHAPTERS = sorted(ROOT.glob("chapters/*.ipynb"))
PAGES = [ROOT / "index.ipynb", *CHAPTERS, *ROOT.glob("appendices/*.ipynb")]
OURS = {"svmcourse", "benchmarks", "tests"}

distributions = cache(packages_distributions)


@cache
def tree(path):
    if path.suffix == ".py":
        return ast.parse(path.read_text("utf-8"))
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    return ast.parse("\n".join(map(TransformerManager().transform_cell, cells)))


def imports(node, optional):
    """Top-level names. Without `optional`, not those that are tried under `except ImportError`."""
    if isinstance(node, ast.Import):
        yield from (alias.name.split(".")[0] for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield node.module.split(".")[0]
    caught = [getattr(handler.type, "id", None) for handler in getattr(node, "handlers", ())]
    for child in ast.iter_child_nodes(node):
        if optional or "ImportError" not in caught or child not in node.body:
            yield from imports(child, optional)


def undeclared(paths, declared, optional=True):
    names = {canonicalize_name(requirement.name) for requirement in declared}
    return {
        module: path.name
        for path in paths
        for module in imports(tree(path), optional)
        if module not in sys.stdlib_module_names | OURS
        and names.isdisjoint(map(canonicalize_name, distributions().get(module, [module])))
    }


def test_the_library_needs_no_extra():
    assert undeclared(LIBRARY, requirements(), optional=False) == {}


@pytest.mark.parametrize(
    ("extra", "paths"),
    [
        ("book", LIBRARY + PUBLISH + PAGES),
        ("lab", LIBRARY + CHAPTERS),
        ("test", sorted(ROOT.glob("tests/**/*.py"))),
        ("bench", sorted(ROOT.glob("benchmarks/**/*.py"))),
    ],
)
def test_each_extra_declares_what_it_imports(extra, paths):
    assert paths
    assert undeclared(paths, requirements(extra)) == {}


def test_colab_and_binder_are_given_what_the_chapters_import():
    given = [Requirement(name) for name in ("ipython", *CHAPTER_PACKAGES)]  # IPython is the kernel.
    assert undeclared(LIBRARY + CHAPTERS, requirements() + given) == {}


def test_the_build_declares_what_its_hook_imports(tmp_path):
    def loaded(name):
        """The files of the package that the hook loads along with one module."""
        script = (
            "import sys, hatch_build, types\n"
            f"hatch_build.PackCourse._module(types.SimpleNamespace(root='.'), {name!r})\n"
            "for n, m in sys.modules.items(): n.startswith('_svmcourse.') and print(m.__file__)"
        )
        return [ROOT / line for line in run(sys.executable, "-c", script, cwd=ROOT).splitlines()]

    always = PYPROJECT["build-system"]["requires"]
    hook = [ROOT / "hatch_build.py", *loaded("publish._packing")]
    assert undeclared(hook, map(Requirement, always)) == {}
    # Without the pages, a course counts as edited.
    shutil.copytree(ROOT / "svmcourse", tmp_path / "svmcourse", ignore=lambda *_: ["__pycache__"])
    for name in ("pyproject.toml", "hatch_build.py"):
        shutil.copy(ROOT / name, tmp_path)
    script = "from hatchling.build import *; print(*get_requires_for_build_wheel())"
    asked = run(sys.executable, "-c", script, cwd=tmp_path).split()
    assert undeclared(loaded("publish.course"), map(Requirement, always + asked)) == {}


def test_an_import_that_only_a_dependency_brings_is_noticed(tmp_path):
    path = tmp_path / "module.py"
    path.write_text("import sklearn\ndef load():\n    from PIL.Image import open\n")
    assert undeclared([path], requirements()) == {"PIL": "module.py"}
