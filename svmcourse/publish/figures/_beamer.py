"""A Beamer frame for a figure, which compiles under pdfLaTeX with no further package."""

from __future__ import annotations

from markdown_it.tree import SyntaxTreeNode

from .._tex import escape_tex, spell_maths
from ..slides._markdown import parse_line

_COMMANDS = {"strong": r"\textbf", "em": r"\emph", "code_inline": r"\texttt"}


def _latex(node: SyntaxTreeNode) -> str:
    if node.type.startswith("math"):
        return f"${spell_maths(node.content)}$"
    if node.type in ("softbreak", "hardbreak"):
        return " "
    inner = "".join(map(_latex, node.children)) if node.children else escape_tex(node.content)
    return f"{_COMMANDS[node.type]}{{{inner}}}" if node.type in _COMMANDS else inner


def frame(file: str, title: str, caption: str) -> str:
    """The frame that shows ``file``. The title and caption are Markdown."""
    return (
        f"\\begin{{frame}}{{{_latex(parse_line(title))}}}\n"
        "  \\centering\n"
        "  \\includegraphics[width=\\linewidth,height=0.62\\textheight,keepaspectratio]"
        f"{{{file}}}\n\n"
        f"  {{\\footnotesize {_latex(parse_line(caption))}\\par}}\n"
        "\\end{frame}\n"
    )
