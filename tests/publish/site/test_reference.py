"""The API reference: what its pages list, that docstrings are valid, and what is built of them."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from docutils import nodes
from docutils.core import publish_doctree
from sphinx.ext.napoleon import Config, NumpyDocstring

import svmcourse
from svmcourse.cli import main
from svmcourse.publish.site._reference import SETTINGS

from ..sample import write_course

PAGES = sorted((Path(__file__).parents[3] / "appendices" / "api").glob("*.md"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def entries(page):
    """Each entry's name, with the members that the page names."""
    blocks = re.findall(r"^```\{svm-api\} .*\n([^`]*)", page.read_text(encoding="utf-8"), re.M)
    return [line.replace("()", "").split() for line in "".join(blocks).splitlines()]


@each_page
def test_a_page_lists_each_public_name_once(page):
    module = import_module(f"svmcourse.{page.stem}")
    assert sorted(name for name, *_ in entries(page)) == sorted(module.__all__)
    for name, *members in entries(page):
        assert [each for each in members if not hasattr(getattr(module, name), each)] == []
    mentioned = re.findall(r"\{py:obj\}`(\w+)`", page.read_text(encoding="utf-8"))
    assert mentioned and set(mentioned) <= set(module.__all__)


def test_every_package_with_public_names_has_a_page():
    folders = [path.parent.name for path in Path(svmcourse.__file__).parent.glob("*/__init__.py")]
    public = {name for name in folders if getattr(import_module(f"svmcourse.{name}"), "__all__", 0)}
    assert public == {page.stem for page in PAGES}
    listed = {name for page in PAGES for name, *_ in entries(page)}
    assert set(svmcourse.__all__) - listed - public <= {"__version__"}


def misread(docstring):
    """Errors, and lists that nobody meant: a description that opens with "k." makes one."""
    text = str(NumpyDocstring(docstring, Config(**SETTINGS)))
    tree = publish_doctree(text, settings_overrides={"warning_stream": False})
    faults = (nodes.problematic, nodes.system_message, nodes.enumerated_list)
    return [str(node)[:200] for node in tree.findall(lambda node: isinstance(node, faults))]


@pytest.mark.parametrize("wrong", ["The |x| of x.", "Sets alpha_ too.", "*args", "k. A kernel."])
def test_a_bad_docstring_is_noticed(wrong):
    assert misread(wrong)


@each_page
def test_docstrings_are_read_as_they_were_meant(page):
    module = import_module(f"svmcourse.{page.stem}")
    things = [module]
    for name, *members in entries(page):
        if callable(thing := getattr(module, name)):
            own = [each for each in vars(thing) if not re.search("^_|_request$", each)]
            found = (getattr(thing, each) for each in members or own)
            things += [thing, *(x for x in found if inspect.isroutine(x) or type(x) is property)]
    docstrings = {inspect.getdoc(thing) or "" for thing in things}
    assert {text[:60]: faults for text in docstrings if (faults := misread(text))} == {}


def build(root, monkeypatch, **pages):
    """Build a course that has only these pages."""
    write_course(root)
    (root / "_toc.yml").write_text(
        "format: jb-book\nroot: first\nchapters:\n- file: second\n", encoding="utf-8"
    )
    for name, text in pages.items():
        (root / f"{name}.md").write_text(f"# {name}\n\n{text}\n", encoding="utf-8")
    monkeypatch.chdir(root)
    return main(["build"])


def test_entries_are_anchored_searched_and_linked_to_their_source(tmp_path, monkeypatch):
    first = "## Group\n\n```{svm-api} svmcourse.solver\nGram row\nStep()\n```"
    second = "```{svm-api} svmcourse.exercises\n```"  # a whole package, as in earlier editions
    assert build(tmp_path, monkeypatch, first=first, second=second) == 0
    site = tmp_path / "_build" / "html"

    def read(name):
        return BeautifulSoup((site / name).read_text(encoding="utf-8"), "lxml")

    shown = {sig["id"]: sig for sig in read("first.html").select("dt.sig")}
    assert list(shown) == [f"svmcourse.solver.{name}" for name in ("Gram", "Gram.row", "Step")]
    assert [bool(sig.select(".sig-param")) for sig in shown.values()] == [True, True, False]
    address, _, anchor = shown["svmcourse.solver.Gram.row"].a["href"].partition("#")
    assert "def row(" in read(address).find(id=anchor).text

    script = (site / "searchindex.js").read_text(encoding="utf-8")
    places = json.loads(script.partition(" = ")[2].removesuffix(";"))["places"]
    exported = import_module("svmcourse.exercises").__all__
    assert [place["address"] for place in places] == [
        *("first.html", "first.html#svmcourse.solver.Gram", "first.html#svmcourse.solver.Step"),
        *("second.html", *(f"second.html#svmcourse.exercises.{name}" for name in exported)),
    ]
    assert {term for term, *_ in places[1]["claims"]} == {"Gram"}  # and not its parameters


def test_a_name_that_does_not_exist_is_reported(tmp_path, monkeypatch, capsys):
    first, second = "```{svm-api} svmcourse.solver\nGrim\n```", "```{svm-api} svmcourse.slover\n```"
    assert build(tmp_path, monkeypatch, first=first, second=second) == 1
    report = capsys.readouterr().err
    assert re.search(r"first\.md.*svmcourse.solver does not export Grim", report)
    assert re.search(r"second\.md.*svmcourse.slover is none of svmcourse.datasets", report)
