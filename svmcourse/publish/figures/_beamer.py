"""A Beamer frame for a figure, which compiles under pdfLaTeX with no further package."""

from .._tex import escape_tex, spell_maths
from ..markdown.tree import Node

_COMMANDS = {"strong": r"\textbf", "em": r"\emph", "code_inline": r"\texttt"}


def _latex(node: Node) -> str:
    if node.type.startswith("math"):
        return f"${spell_maths(node.content)}$"
    if node.type in ("softbreak", "hardbreak"):
        return " "
    inner = "".join(map(_latex, node.children)) if node.children else escape_tex(node.content)
    return f"{_COMMANDS[node.type]}{{{inner}}}" if node.type in _COMMANDS else inner


def frame(file: str, title: Node, caption: Node) -> str:
    """The frame that shows ``file``."""
    return (
        f"\\begin{{frame}}{{{_latex(title)}}}\n"
        "  \\centering\n"
        "  \\includegraphics[width=\\linewidth,height=0.62\\textheight,keepaspectratio]"
        f"{{{file}}}\n\n"
        f"  {{\\footnotesize {_latex(caption).strip()}\\par}}\n"
        "\\end{frame}\n"
    )
