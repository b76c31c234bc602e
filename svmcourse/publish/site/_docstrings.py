"""Render numpydoc docstrings.

They are read as plain text with a little mark-up, not as reStructuredText, in which α*, |H| and
``alpha_`` are errors.
"""

import re
import textwrap
from collections.abc import Iterator

from docutils import nodes

_SECTION = re.compile(r"^([A-Z][A-Za-z ]+)\n-{3,}\n", re.MULTILINE)
_LISTS = {"Parameters", "Other Parameters", "Attributes", "Returns", "Yields", "Raises", "Warns"}
_LISTS |= {"See Also", "Methods"}
_INLINE = re.compile(
    r":math:`(?P<math>[^`]+)`|``(?P<literal>.+?)``|(?::[\w:]+:)?`~?(?P<name>[^`]+)`"
    r"|(?<![\w*])\*\*(?P<strong>\w[\w ,'-]*\w)\*\*(?![\w*])"
    r"|(?<![\w*])\*(?P<emphasis>[a-z][a-z '-]*[a-z])\*(?![\w*])",
    re.DOTALL,
)
_NODES = {"math": nodes.math, "strong": nodes.strong, "emphasis": nodes.emphasis}


def render_docstring(text: str) -> list[nodes.Node]:
    """The nodes of a docstring whose common indentation is already removed."""
    opening, *rest = _SECTION.split(text)
    result = list(_blocks(opening))
    for name, body in zip(rest[::2], rest[1::2], strict=True):
        result.append(nodes.rubric("", name))
        result += [_fields(body)] if name in _LISTS else _blocks(body)
    return result


def _inline(text: str) -> Iterator[nodes.Node]:
    done = 0
    for found in _INLINE.finditer(text):
        kind = found.lastgroup or ""
        yield nodes.Text(text[done : found.start()])
        yield _NODES.get(kind, nodes.literal)("", " ".join(found[kind].split()))
        done = found.end()
    yield nodes.Text(text[done:])


def _fields(body: str) -> nodes.definition_list:
    """Entries of the form "name : type", each followed by an indented description."""
    fields = nodes.definition_list()
    for entry in re.split(r"^(?=\S)", body, flags=re.MULTILINE):
        head, _, description = entry.partition("\n")
        if head.strip():
            name, _, kind = head.partition(" : ")
            term = nodes.term("", "", nodes.literal("", name.strip("`")))
            if kind:
                term += nodes.inline("", " ", *_inline(kind), classes=["svm-type"])
            text = nodes.definition("", *_blocks(textwrap.dedent(description)))
            fields += nodes.definition_list_item("", term, text)
    return fields


def _blocks(text: str) -> Iterator[nodes.Node]:
    text = re.sub(r"^\.\. math::\s*\n\s*\n", ".. math::\n", text, flags=re.MULTILINE)
    text = re.sub(r"^(?!>>>)(\S.*\n)(?=>>>)", _part_prose_from_code, text, count=1, flags=re.M)
    for block in re.split(r"\n\s*\n", text.strip("\n")):
        if not block.strip():
            continue
        if block.startswith(">>>"):
            code = re.sub(r" *# doctest:.*", "", block).replace("<BLANKLINE>", "")
            yield nodes.literal_block(code, code, language="pycon")
        elif block.startswith(".. math::"):
            formula = block.removeprefix(".. math::").strip()
            yield nodes.math_block(formula, formula, nowrap=False, number=None, label=None)
        elif block.startswith((" ", "===")):
            block = textwrap.dedent(block)
            yield nodes.literal_block(block, block, language="text")
        elif block.startswith(("- ", "* ")):
            items = re.split(r"^[-*] ", block, flags=re.MULTILINE)[1:]
            yield nodes.bullet_list("", *(nodes.list_item("", _paragraph(item)) for item in items))
        else:
            yield _paragraph(re.sub(r"::$", ":", block))


def _part_prose_from_code(line: re.Match[str]) -> str:
    return line[0] if ">>>" in line.string[: line.start()] else f"{line[0]}\n"


def _paragraph(text: str) -> nodes.paragraph:
    return nodes.paragraph("", "", *_inline(re.sub(r"^\.\. (\[\w+\])", r"\1", text)))
