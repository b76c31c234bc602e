"""Read YAML as text, with line numbers.

YAML's own types would turn ``06`` into a number but not ``08``, ``010`` into eight, ``no`` into
False and a date into an object. Here every value stays as it was typed.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from ..._utils.errors import CourseError, nearest
from .._yaml import QUOTE, line_at, missing_space, mistake, read_yaml
from ._written import Written

BLOCK = 'Write "{key}: |", and below it the Markdown, indented further than the word {key}.'


@dataclass(frozen=True)
class Entry:
    """A value in a YAML file, and the key that it stands under."""

    node: yaml.Node
    key: str
    path: Path

    def error(self, message: str) -> CourseError:
        """An error that names this entry's place. A space that is missing there is the cause."""
        mark = self.node.start_mark
        source = mark.buffer or ""
        if advice := missing_space(line_at(source, mark)):
            return mistake(self.path, source, mark, f"YAML reads this as one word. {advice}")
        return CourseError(f"{self.place}: {message}")

    @property
    def place(self) -> str:
        """The file and the line."""
        return f"{self.path}, line {self.node.start_mark.line + 1}"

    @property
    def is_text(self) -> bool:
        """Whether this is a single value."""
        return isinstance(self.node, yaml.ScalarNode)

    def text(self) -> str:
        """The value on one line; empty if none was given."""
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error(f'"{self.key}" must be one piece of text. {QUOTE}')
        start, end = self.node.start_mark, self.node.end_mark
        source = start.buffer or ""
        # An anchor, a tag, or a comment that was meant as a number, as in "Lecture #1".
        numbered = self.node.style is None and re.match(r" +#\d", source[end.pointer :])
        if numbered or source[start.pointer :].startswith(("&", "!")):
            raise self.error(f'YAML would drop part of "{self.key}". {QUOTE}')
        if self.node.style is None and self.node.value in ("~", "null"):
            return ""
        return " ".join(line.strip() for line in self.node.value.strip().splitlines())

    def bare(self) -> str:
        """The value if it is text that was typed without quotes or a bar; otherwise empty."""
        return self.node.value if getattr(self.node, "style", "") is None else ""

    def written(self) -> Written:
        """The value as Markdown, with its lines kept."""
        self.text()
        start, end, style = self.node.start_mark, self.node.end_mark, self.node.style  # type: ignore[attr-defined]
        text, advice = self.node.value, BLOCK.format(key=self.key)
        if style is None and re.match(r" *#", (start.buffer or "")[end.pointer :]):
            raise self.error(f"YAML takes what follows # for a comment. {advice}")
        if style == '"' and re.search(r"[\x00-\x09\x0b-\x1f]|\n[a-z]", text):
            raise self.error(f'YAML reads a backslash inside "…" as a code. {advice}')
        if self.key == "slide" and style != "|" and end.line > start.line:
            raise self.error(f"YAML would join these lines into one. {advice}")
        return Written(text, self.path, start.line + 1 + (style in ("|", ">")))

    def items(self) -> list[Entry]:
        """The items of a list, which must have some. A lone value is a list of one."""
        nodes = self.node.value if isinstance(self.node, yaml.SequenceNode) else [self.node]
        if not nodes or (self.is_text and not self.text()):
            raise self.error(f'"{self.key}" is empty. List its items, each after a dash.')
        return [Entry(node, self.key, self.path) for node in nodes]

    def get(self, key: str) -> Entry | None:
        """The value of one key, whatever other keys there are."""
        pairs = self.node.value if isinstance(self.node, yaml.MappingNode) else []
        return next((Entry(v, key, self.path) for k, v in pairs if k.value == key), None)

    def fields(self, *keys: str) -> dict[str, Entry]:
        """The values of a mapping that may have these keys."""
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error(f'expected lines such as "{keys[0]}: …" here.')
        found = {}
        for name, value in self.node.value:
            label = Entry(name, "a key", self.path)
            key = label.text()
            if key not in keys:
                raise label.error(f'unknown key "{key}". {nearest(key, keys, "keys here")}')
            if key in found:
                raise label.error(f'"{key}" is given twice. Is a dash missing before it?')
            found[key] = Entry(value, key, self.path)
        return found


def read_entry(path: Path) -> Entry:
    """The whole of a YAML file."""
    node = read_yaml(path, lambda text: yaml.compose(text, yaml.BaseLoader))
    if node is None:
        raise CourseError(f'{path} is empty. A plan needs at least a line such as "content: [6]".')
    return Entry(node, "the plan", path)
