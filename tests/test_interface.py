"""What has been released stays: every line of interface.txt must still be true.

Run this file as a script to record additions.
"""

import argparse
import inspect
import json
import re
from importlib import import_module
from pathlib import Path

from svmcourse.cli import _parser
from svmcourse.exercises._bank import everything

RECORD = Path(__file__).with_name("interface.txt")
ROOT = Path(__file__).parents[1]
SUBPACKAGES = sorted(path.parent.name for path in ROOT.glob("svmcourse/*/__init__.py"))


def is_ours(item):
    return str(getattr(item, "__module__", "")).startswith("svmcourse")


def arguments(name, function):
    """Yield the name, then each argument, with its position unless it is keyword-only."""
    yield name
    if inspect.isfunction(function) and is_ours(function):
        for place, argument in enumerate(inspect.signature(function).parameters.values()):
            if argument.name != "self" and argument.kind is argument.POSITIONAL_OR_KEYWORD:
                yield f"{name}({place}: {argument.name})"
            elif argument.kind is argument.KEYWORD_ONLY:
                yield f"{name}({argument.name}=)"


def library():
    for module in ("svmcourse", *(f"svmcourse.{name}" for name in SUBPACKAGES)):
        for name in import_module(module).__all__:
            item, path = getattr(import_module(module), name), f"{module}.{name}"
            yield from arguments(path, item.__init__ if inspect.isclass(item) else item)
            for base in filter(is_ours, getattr(item, "__mro__", ())):
                for member in {*vars(base), *getattr(base, "__dataclass_fields__", ())}:
                    if not member.startswith("_") and not member.endswith("_request"):
                        yield from arguments(f"{path}.{member}", getattr(item, member, None))


def commands():
    (group,) = (a for a in _parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in group.choices.items():
        for action in parser._actions:
            yield from (f"command {name} {flag}" for flag in action.option_strings)


def book():
    for path in (*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("appendices/*.*")):
        page = f"{path.parent.name}/{path.stem}.html"
        yield f"page {page}"
        if path.suffix == ".ipynb":
            for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
                ours = cell["metadata"].get("svmcourse", {})
                boxes = re.findall(r"^> \*\*(\w+ \w+\.\d+[a-z]?)", "".join(cell["source"]), re.M)
                yield from (f"box {box}" for box in boxes)
                if "section" in ours:
                    yield f"page {page}#{ours['section']}"
                if "figure" in ours:
                    yield f"figure {ours['figure']['name']}"
    yield from (f"exercise {name}" for name in everything())


def present():
    return {*library(), *commands(), *book()}


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def test_nothing_released_has_gone():
    assert recorded(), "the record is empty"
    assert not sorted(recorded() - present())


if __name__ == "__main__":
    RECORD.write_text("\n".join(sorted(recorded() | present())) + "\n", encoding="utf-8")
