"""Read YAML files as people save them, and say where a mistake in one begins."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from .._utils.errors import CourseError

QUOTE = "Put text in 'single quotes' if it holds : or #, or starts with a sign such as % & *"
_INDENT = "Check the indentation here and just above: keys or dashes of one level must line up."
_COLON = 'Write "key: value", with a colon and a space, or "- item" in a list.'
_CLOSING = {"[": "]", "{": "}"}


def missing_space(line: str) -> str:
    """Advice for a line whose dash or colon runs on into the next word; empty for any other."""
    if re.match(r"\s*-\w", line):
        return "Put a space after the dash."
    if key := re.match(r"[\s-]*([A-Za-z_]{2,}):(?!//)\S", line):
        return f'Put a space after "{key[1]}:".'
    return ""


def line_at(text: str, mark: Any) -> str:
    """The line that holds a mark."""
    return "".join(text.rstrip("\0").splitlines()[mark.line : mark.line + 1])


def mistake(path: Path, text: str, mark: Any, advice: str) -> CourseError:
    """An error that quotes the line of a mark."""
    line = line_at(text, mark).strip()
    return CourseError(f"{path}, line {mark.line + 1}: {advice}\n    {line}")


def _unclosed_bracket(tokens: list[Any], rest: str) -> Any:
    """The last bracket that these tokens leave open, unless the rest of the file closes it."""
    opened = []
    for token in tokens:
        if token.id in _CLOSING:
            opened.append(token)
        elif opened and token.id == _CLOSING[opened[-1].id]:
            opened.pop()
    signs = "".join(token.id for token in opened) + rest
    return next((t for t in opened[::-1] if signs.count(t.id) > signs.count(_CLOSING[t.id])), None)


def _cause(text: str, error: Any) -> tuple[Any, str]:
    """Where a mistake begins, which may be lines before YAML notices it, and what to do."""
    context, problem, noticed = error.context or "", error.problem, error.problem_mark
    if "escape" in problem:
        return noticed, "Put text that holds a backslash in 'single quotes'."
    if "'\\t'" in problem:
        return noticed, "Indent with spaces, not tabs."
    if line_at(text, noticed).startswith("```"):
        return noticed, "Remove the lines of backticks, which belong to Markdown."
    if "single document" in context:
        return noticed, "Remove this line, which starts a second document."
    stop = (context.startswith("while scanning") and error.context_mark) or noticed
    tokens: list[Any] = []
    with suppress(yaml.YAMLError):
        tokens.extend(yaml.scan(text[: stop.index]))
    if any(getattr(token, "style", "") == "|" and not token.value.strip() for token in tokens):
        return stop, 'Indent the lines below a "|" further than the key before it.'
    # The text that ends where YAML stopped. Tokens of no width, such as a block's end, follow it.
    last = next((t for t in tokens[::-1] if t.start_mark.index < t.end_mark.index), None)
    if not isinstance(last, yaml.ScalarToken) or last.end_mark.line < stop.line:
        last = None
    runs_on = last and last.start_mark.line < stop.line
    quote = last.style if last and last.style in ("'", '"') else ""
    if last and quote and runs_on:
        return last.start_mark, f"Close the {quote} that opens on this line."
    if "quoted scalar" in context and not quote:
        return stop, f"Close the {text[stop.index]} that opens on this line."
    if bracket := _unclosed_bracket(tokens, text[stop.index :]):
        advice = f"Close the {bracket.id} that opens on this line with {_CLOSING[bracket.id]}."
        return bracket.start_mark, advice
    if quote:
        return stop, "Quote the whole value. Inside 'single quotes', write an apostrophe twice."
    if last and runs_on:
        begun = line_at(text, last.start_mark)
        if re.match(r"\s*(- +)*\w+: ", begun):
            return stop, _INDENT
        return last.start_mark, missing_space(begun) or _COLON
    if "simple key" in context:
        return stop, missing_space(line_at(text, stop)) or _COLON
    if line_at(text, stop)[: stop.column].strip() or not problem.startswith("expected"):
        return stop, QUOTE
    # A list whose first dash has no space was taken for a mapping.
    block = error.context_mark or stop
    return (block, advice) if (advice := missing_space(line_at(text, block))) else (stop, _INDENT)


def read_yaml(path: Path, parse: Callable[[str], Any] = yaml.safe_load) -> Any:
    """What `parse` makes of a file in UTF-8 or UTF-16."""
    try:
        text = yaml.reader.Reader(path.read_bytes()).buffer.strip("\ufeff\0")
        # Text pasted from a web page or a French word processor has unbreakable spaces.
        text = text.translate({0xA0: " ", 0x202F: " "})
        return parse(text)
    except yaml.reader.ReaderError as error:
        raise CourseError(
            f"{path} is not UTF-8 text, or holds a control character: it has the code "
            f"{error.character:#04x} at position {error.position}. Save it as UTF-8."
        ) from error
    except yaml.MarkedYAMLError as error:
        mark, advice = _cause(text, error)
        raise mistake(path, text, mark, f"this is not valid YAML. {advice}") from error
    except ValueError as error:
        raise CourseError(
            f"{path} has an impossible date or number ({error}). Correct it, or put it in quotes."
        ) from error
