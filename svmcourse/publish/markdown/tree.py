"""Make and inspect nodes of markdown-it's syntax tree.

The tree has no ``inline`` level: a paragraph's children are its words. HTML is part of it, so
``<ul>`` gives the same ``bullet_list`` as dashes do, with the markup "html".
"""

import unicodedata
from collections.abc import Iterable
from itertools import accumulate, groupby
from typing import Any

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from ..._utils.words import spellings

DISPLAY_MATHS = ("math_block", "math_inline_double")
MATHS = ("math_inline", *DISPLAY_MATHS)
LISTINGS = ("fence", "code_block")
_BLOCK_TAGS = {
    *("address", "article", "aside", "blockquote", "center", "details", "div", "footer", "form"),
    *("dd", "dl", "dt", "figcaption", "figure", "header", "hr", "li", "main", "nav", "ol", "p"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "pre", "section", "summary", "table", "ul"),
}
#: The lead of each box in English, and its family.
BOXES = {
    **dict.fromkeys(("Theorem", "Lemma", "Proposition", "Corollary"), "theorem"),
    **dict.fromkeys(("Definition", "Objectives"), "definition"),
    **dict.fromkeys(("Example", "Exercise", "Try this"), "example"),
    "Trap": "trap",
    **dict.fromkeys(("Proof sketch", "Proof"), "proof"),
}

__all__ = ["Node"]


def leaf(kind: str, content: str = "", tag: str = "", **fields: Any) -> Node:
    """A node without children. ``fields`` are those of a markdown-it token."""
    return Node([Token(kind, tag, 0, content=content, **fields)], create_root=False)


def branch(kind: str, tag: str, children: Iterable[Node], **fields: Any) -> Node:
    """A node with children."""
    ends = [Token(f"{kind}_open", tag, 1, **fields), Token(f"{kind}_close", tag, -1)]
    node = Node(ends, create_root=False)
    node.children = list(children)
    return node


def with_children(node: Node, children: Iterable[Node]) -> Node:
    """A copy of a node around other children."""
    fields = {"attrs": dict(node.attrs), "meta": node.meta, "markup": node.markup}
    return branch(node.type, node.tag, children, hidden=node.hidden, **fields)


def line(*children: Node | str) -> Node:
    """A title or another run of words. A string stays exactly that text."""
    return branch("line", "", (leaf("text", c) if isinstance(c, str) else c for c in children))


def paragraph(*children: Node | str) -> Node:
    """A paragraph. A string stays exactly that text."""
    return branch("paragraph", "p", line(*children).children)


def token_of(node: Node) -> Token:
    """The token that holds a node's fields."""
    return node.token or node.nester_tokens.opening  # type: ignore[union-attr]


def plain(node: Node) -> str:
    """The words of a node without its markup."""
    if node.type in ("softbreak", "hardbreak"):
        return " "
    return "" if node.type == "html_block" else node.content + "".join(map(plain, node.children))


def find(node: Node, *kinds: str) -> list[Node]:
    """The nodes of these kinds, at or below a node."""
    return [below for below in node.walk() if below.type in kinds]


def is_block(node: Node) -> bool:
    """Whether a node stands on lines of its own."""
    return node.tag in _BLOCK_TAGS or node.block or node.type == "math_block"


def is_hidden(node: Node) -> bool:
    """Whether a browser would show nothing of an element."""
    style = str(node.attrs.get("style", "")).replace(" ", "").lower()
    return "hidden" in node.attrs or "display:none" in style


def is_blank(node: Node) -> bool:
    """Whether a node has nothing to show."""
    shown = find(node, "image", "html_block", "hr", "table", "footnote_ref", "myst_target")
    return is_hidden(node) or not (shown or plain(node).strip())


def _is_in_word(sign: str) -> bool:
    return sign.isalnum() or bool(unicodedata.combining(sign))


def _bare(text: str) -> str:
    """Words without their accents, however they are spaced."""
    signs = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return " ".join("".join(signs).replace("’", "'").split())


_LEADS = {_bare(lead): name for name in BOXES for lead in spellings(name)}


def split_lead(text: str) -> tuple[str, str, str]:
    """("Lemma", "Lemme", " 6.2.") for "Lemme 6.2.", and ("", "", text) if it leads no box."""
    words = ["".join(run) for _, run in groupby(text, _is_in_word)]
    for lead in reversed(list(accumulate(words))):
        if _is_in_word(lead[-1]) and (name := _LEADS.get(_bare(lead))):
            return name, lead, text[len(lead) :]
    return "", "", text


def box_lead(quote: Node) -> str:
    """For a quotation with a bold lead such as "Lemme 6.2", its key in `BOXES`; otherwise empty."""
    opening = quote.children[0].children if quote.type == "blockquote" and quote.children else []
    return split_lead(plain(opening[0]))[0] if opening and opening[0].type == "strong" else ""


def box_kind(quote: Node) -> str:
    """For a quotation with a bold lead such as "Lemma 6.2", its family; otherwise empty."""
    return BOXES.get(box_lead(quote), "")
