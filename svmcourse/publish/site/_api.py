"""The API reference: a directive that lists what a subpackage exports."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import Any

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from ._docstrings import render_docstring


class ApiDirective(SphinxDirective):
    """``{svm-api} svmcourse.kernels`` documents every name in that package's ``__all__``."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        module = import_module(self.arguments[0])
        entries = [self._entry(module, name) for name in module.__all__ if name[0] != "_"]
        return [*render_docstring(inspect.getdoc(module) or ""), *entries]

    def _entry(self, module: Any, name: str) -> nodes.section:
        thing, full_name = getattr(module, name), f"{module.__name__}.{name}"
        section = nodes.section("", nodes.title("", name), ids=[full_name], classes=["svm-api"])
        self.state.document.ids[full_name] = section
        if inspect.ismodule(thing):
            section += render_docstring((inspect.getdoc(thing) or "").partition("\n\n")[0])
        elif not callable(thing):
            section += _code(f"{name} = {thing!r}")
        else:
            section += _code(f"{full_name}{signature(thing)}")
            section += render_docstring(inspect.getdoc(thing) or "")
        if inspect.isclass(thing):
            section += _class_details(module, thing)
        return section


def _class_details(module: Any, cls: type) -> list[nodes.Node]:
    """A class's members. Those of a base that has its own entry are not repeated."""
    details: list[nodes.Node] = []
    exported = [base for base in cls.__mro__[1:] if base.__name__ in module.__all__]
    if exported:
        name = exported[0].__name__
        link = nodes.reference("", name, refid=f"{module.__name__}.{name}")
        words = (nodes.Text("It has the methods of "), link, nodes.Text("."))
        details.append(nodes.paragraph("", "", *words))
    if members := list(_members(cls, set(dir(exported[0])) if exported else set())):
        details += [nodes.rubric("", "Methods and properties"), nodes.definition_list("", *members)]
    return details


def _code(text: str) -> nodes.literal_block:
    return nodes.literal_block(text, text, language="python", classes=["svm-signature"], force=True)


def signature(thing: Any) -> str:
    """A call signature without annotations, which the docstring gives in words."""
    try:
        found = inspect.signature(thing)
    except (TypeError, ValueError):
        return ""
    kept = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    text = str(found.replace(parameters=kept, return_annotation=found.empty))
    return re.sub(r"<(?:function|class) '?([\w.]+)[^>]*>", r"\1", text)


def _members(cls: type, inherited: set[str]) -> Iterator[nodes.definition_list_item]:
    """The documented public methods and properties that our own classes define."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("svmcourse")]
    names = {name for base in ours for name in vars(base) if name[0] != "_" or name == "__call__"}
    for name in sorted(names - inherited):
        written = inspect.getattr_static(cls, name)
        member = written if isinstance(written, property | cached_property) else getattr(cls, name)
        is_method = inspect.isfunction(member) or inspect.ismethod(member)
        if is_method and not member.__module__.startswith("svmcourse"):
            continue
        if (is_method or isinstance(member, property | cached_property)) and member.__doc__:
            call = nodes.literal("", name + (signature(member) if is_method else ""))
            text = nodes.definition("", *render_docstring(inspect.cleandoc(member.__doc__)))
            yield nodes.definition_list_item("", nodes.term("", "", call), text)
