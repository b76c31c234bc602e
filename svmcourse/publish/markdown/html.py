"""Write the tree as HTML, with each formula in an element of class ``math``."""

from collections.abc import Callable
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from .blocks import Picture
from .tree import DISPLAY_MATHS, LISTINGS, Node, box_kind

_VOID = ("area", "br", "col", "hr", "img", "input", "source", "wbr")


def lexer(language: str) -> Lexer:
    """The Pygments lexer for ``language``, or one that highlights nothing."""
    try:
        return get_lexer_by_name(language.strip())
    except ClassNotFound:
        return TextLexer()


def code_html(source: str, language: str) -> str:
    """Highlighted source code."""
    spans = highlight(source, lexer(language), HtmlFormatter(nowrap=True)).rstrip("\n")
    return f'<pre class="code">{spans}</pre>'


def tags_of(node: Node, **replaced: str) -> tuple[str, str]:
    """The tags that open and close an element."""
    if not node.tag or node.hidden:
        return "", ""
    attrs = "".join(f' {k}="{escape(str(v))}"' for k, v in (node.attrs | replaced).items())
    return f"<{node.tag}{attrs}>", "" if node.tag in _VOID else f"</{node.tag}>"


def to_html(node: Node, address: Callable[[Picture], str] = lambda picture: picture.uri) -> str:
    """The HTML of a node. ``address`` says where a picture is to be found."""
    text = escape(node.content, quote=False)
    if node.type in DISPLAY_MATHS:
        return f'<span class="math display">\\[{text}\\]</span>'
    if node.type in LISTINGS:
        return code_html(node.content, node.info)
    if node.type == "image" and node.meta.get("picture"):
        return tags_of(node, src=address(node.meta["picture"]))[0]
    special = {
        "math_inline": f'<span class="math">\\({text}\\)</span>',
        "html_block": node.content,
        "softbreak": "\n",
    }
    if node.type in special:
        return special[node.type]
    opening, closing = tags_of(node, **({"class": kind} if (kind := box_kind(node)) else {}))
    return opening + text + "".join(to_html(child, address) for child in node.children) + closing


def line_html(node: Node) -> str:
    """The words of a title or a caption, without the element around them."""
    return "".join(map(to_html, node.children))
