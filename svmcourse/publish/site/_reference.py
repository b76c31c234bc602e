"""The API reference: tell autodoc which names to show. Napoleon and viewcode do the rest."""

import inspect
from types import ModuleType
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

SETTINGS = {
    "autodoc_typehints": "none",  # The docstrings give the types in words.
    "autodoc_member_order": "bysource",
    "napoleon_use_param": False,  # It would repeat the text of "X, y" for each name.
    "napoleon_use_rtype": False,
    "napoleon_custom_sections": [("Attributes", "params_style")],
    "toc_object_entries_show_parents": "hide",
}


class Entries(SphinxDirective):
    """``{svm-api} svmcourse.solver`` documents the names on its lines, or else all ``__all__``.

    ``Gram row dot`` shows only those members of a class, and ``Solution()`` hides its constructor.
    """

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        module = _packages().get(self.arguments[0])
        if module is None:
            raise self.error(f"{self.arguments[0]} is none of {', '.join(_packages())}.")
        lines = [line.split() for line in self.content or module.__all__ if line]
        for name, *_ in lines:
            if name.removesuffix("()") not in module.__all__:
                raise self.error(f"{module.__name__} does not export {name}.")
        entries = "\n".join(_entry(module, *line) for line in lines)
        opening = "currentmodule" if self.content else "automodule"
        head = f".. default-role:: py:obj\n.. {opening}:: {module.__name__}\n"
        # Autodoc writes reStructuredText, which a Markdown page must be told.
        text, parent = f"```{{eval-rst}}\n{head}{entries}\n```", nodes.Element()
        self.state.nested_parse(StringList(text.splitlines()), self.content_offset, parent)
        for kind in parent.findall(nodes.emphasis):
            kind["support_smartquotes"] = False  # The quotes in {"ovr", "ovo"} are Python's.
        return parent.children


def _packages() -> dict[str, ModuleType]:
    from ... import (
        datasets,
        exercises,
        kernels,
        models,
        plotting,
        selection,
        solver,
        theory,
        widgets,
    )

    found = (datasets, exercises, kernels, models, plotting, selection, solver, theory, widgets)
    return {package.__name__: package for package in found}


def _entry(module: ModuleType, name: str, *members: str) -> str:
    thing = getattr(module, name.removesuffix("()"))
    if not callable(thing):
        return f".. py:data:: {name}\n   :value: {thing!r}"
    if not inspect.isclass(thing):
        return f".. autofunction:: {name}"
    shown = ", ".join(members or _own_members(module, thing))
    return f".. autoclass:: {name}" + (f"\n   :members: {shown}" if shown else "")


def _own_members(module: ModuleType, cls: type) -> list[str]:
    """The methods and properties that we wrote, less those of a base with an entry of its own."""
    bases = [base for base in cls.__mro__[1:] if base.__name__ in module.__all__]
    return [
        name
        for name, member in inspect.getmembers(cls)
        if name[0] != "_" and not any(hasattr(base, name) for base in bases)
        if inspect.isroutine(code := getattr(member, "fget", getattr(member, "func", member)))
        if code.__doc__ and getattr(code, "__module__", "").startswith("svmcourse")
    ]


def _source_template(
    app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any
) -> str | None:
    """Source code gets a bare page, since the theme's menu is slow to make."""
    if not page.startswith("_modules/"):
        return None
    context["sidebars"] = []
    return "source.html"


def register_reference(app: Sphinx) -> None:
    """Register the reference with Sphinx."""
    for name in ("autodoc", "napoleon", "viewcode"):
        app.setup_extension(f"sphinx.ext.{name}")
    app.add_directive("svm-api", Entries)
    app.connect("html-page-context", _source_template, priority=0)
