"""Markdown and HTML as one tree.

markdown-it parses the Markdown, and a browser's own algorithm then fits the HTML among it, so
that no tag is left open and ``<b>`` is the same node as ``**``.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from html import escape
from itertools import groupby
from typing import Any

from bs4 import BeautifulSoup, Comment, Tag
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from ._formulae import Span, find_spans
from .tree import Node, branch, find, is_blank, is_block, leaf, paragraph

# What is set aside leaves its number between these, which Unicode keeps for a program's own use.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_TOKEN = "data-svmcourse-token"
_KINDS = {
    **{tag: tag for tag in ("blockquote", "em", "s", "strong", "table", "td", "th", "tr")},
    **{f"h{level}": "heading" for level in range(1, 7)},
    **{"a": "link", "b": "strong", "del": "s", "i": "em", "strike": "s", "p": "paragraph"},
    **{"li": "list_item", "ol": "ordered_list", "ul": "bullet_list"},
}
_NEED_NO_END = ("br", "center", "dd", "dt", "hr", "img", "li", "p", "td", "th", "tr")
_OPAQUE = ("audio", "canvas", "embed", "iframe", "math", "object", "svg", "textarea", "video")
_PROGRAMS = ("link", "script", "style")


@cache
def _parser(myst: bool) -> MarkdownIt:
    parser = MarkdownIt("gfm-like", {"typographer": True}).enable("smartquotes")
    parser.use(tasklists_plugin).linkify.set({"fuzzy_link": False})  # type: ignore[union-attr]
    if myst:
        parser.use(myst_role_plugin).use(colon_fence_plugin).use(myst_block_plugin)
        parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
        parser.disable(["myst_line_comment", "myst_block_break"])  # Both would hide a line.
    return parser


@dataclass
class Markdown:
    """Text that is being read. ``marked`` is its source with the formulae set aside."""

    marked: str = ""
    myst: bool = False
    references: dict[str, Any] = field(default_factory=dict)
    #: The tags of scripts and styles, which Jupyter strips from Markdown.
    stripped: set[str] = field(default_factory=set)
    #: Definitions of the link targets that it takes from other cells, which Jupyter would not.
    borrowed: str = ""
    _comments: list[str] = field(default_factory=list)
    _held: list[Token] = field(default_factory=list)
    _is_output: bool = False

    @classmethod
    def of(cls, source: str, *, myst: bool = False) -> Markdown:
        """With ``myst``, Jupyter Book's directives, roles and footnotes are recognised."""
        text, found = cls(myst=myst), {}  # type: ignore[var-annotated]
        source = source.replace("\r\n", "\n").replace("\r", "\n")
        blocks: list[Token] = []
        _parser(myst).block.parse(source, _parser(myst), found, blocks)
        text.marked, text.references = text._mark(source, blocks), found.get("references", {})
        return text

    def blocks(self, references: dict[str, Any] | None = None) -> list[Node]:
        """The outermost nodes. ``references`` are link targets that other cells define."""
        environment = {"references": (references or {}) | self.references}
        tokens = _parser(self.myst).parse(self.marked, environment)
        for label, target in (references or {}).items():
            if label not in self.references and f"[{label}]" in self.marked.upper():
                self.borrowed += f"\n\n[{label.lower()}]: {target['href']}"
        return self._from_html("".join(self._as_html(tokens)))

    def for_jupyter(self, marked: str) -> str:
        """Source again, without comments, and respelt where Jupyter would misread it."""
        for comment in self._comments:
            marked = marked.replace(comment, "<!-- -->")  # Its line must not change its meaning.
        return "".join(p if isinstance(p, str) else _respelt(p) for p in self._pieces(marked))

    def _hold(self, token: Token) -> str:
        self._held.append(token)
        return f"{_OPEN}{len(self._held) - 1}{_CLOSE}"

    def _mark(self, text: str, blocks: Iterable[Token] = ()) -> str:
        text = text.replace(_OPEN, "\ufffd")
        parts, done = [], 0
        for span in find_spans(text, list(blocks)):
            meta = {"span": span, "source": text[span.start : span.stop]}
            token = Token(span.kind, "", 0, content=span.content.strip(" "), meta=meta)
            parts += [text[done : span.start], self._hold(token)]
            done = span.stop
        return "".join([*parts, text[done:]])

    def _pieces(self, marked: str) -> Iterator[str | Token]:
        first, *rest = marked.split(_OPEN)
        yield first
        for piece in rest:
            number, _, after = piece.partition(_CLOSE)
            yield from (self._held[int(number)], after)

    def _verbatim(self, marked: str) -> str:
        pieces = self._pieces(marked)
        return "".join(p if isinstance(p, str) else p.meta.get("source", p.content) for p in pieces)

    def _as_html(self, tokens: Iterable[Token]) -> Iterator[str]:
        for token in tokens:
            if token.type == "inline":
                yield from self._as_html(token.children or [])
            elif token.type in ("html_block", "html_inline") and self._is_markup(token.content):
                yield token.content
            elif token.type in ("text", "html_block", "html_inline"):
                yield escape(token.content)
            elif token.type == "image":
                alt = "".join(child.content for child in token.children or [])
                pairs = (token.attrs | {"alt": alt}).items()
                yield "<img" + "".join(f' {k}="{escape(str(v))}"' for k, v in pairs) + ">"
            elif token.nesting < 0:
                yield f"</{token.tag or 'div'}>"
            elif token.nesting:
                self._held.append(token)
                yield f'<{token.tag or "div"} {_TOKEN}="{len(self._held) - 1}">'
            else:
                yield self._hold(token.copy(content=self._verbatim(token.content)))

    def _is_markup(self, tag: str) -> bool:
        """Whether a tag is HTML, rather than a word in angle brackets."""
        inside = tag.strip()[1:].partition(">")[0].lower()
        name = (inside.replace("/", " ").split() or [""])[0]
        if inside.startswith(("!--", "/")) or name in _NEED_NO_END or "=" in inside:
            return True
        return f"</{name}" in self.marked.lower()

    def _from_html(self, html: str) -> list[Node]:
        body = BeautifulSoup(f"<body>{html}", "html5lib", multi_valued_attributes=None).body
        return list(as_blocks(self._children(body, verbatim=False))) if body else []

    def _children(self, parent: Tag, *, verbatim: bool) -> Iterator[Node]:
        for child in parent.children:
            if isinstance(child, Tag):
                yield from self._element(child, verbatim=verbatim or child.name in ("code", "pre"))
            elif isinstance(child, Comment):
                self._comments.append(f"<!--{child}-->")
            else:
                text = self._mark(str(child)) if self._is_output else str(child)
                for piece in [self._verbatim(text)] if verbatim else self._pieces(text):
                    if isinstance(piece, Token):
                        yield Node([piece], create_root=False)
                    elif piece:
                        yield leaf("text", piece)

    def _element(self, tag: Tag, *, verbatim: bool) -> Iterator[Node]:
        attrs = {name: self._verbatim(str(value)) for name, value in tag.attrs.items()}
        if tag.name in _PROGRAMS and not self._is_output:
            self.stripped.add(tag.name)
        elif tag.name in _OPAQUE + _PROGRAMS or (tag.name == "img" and not tag.get("src")):
            source = tag.get("src") or (tag.source and tag.source.get("src")) or ""
            yield leaf("html_block", self._verbatim(str(tag)), tag.name, attrs={"src": source})
        elif kind := {"img": "image", "br": "hardbreak", "hr": "hr"}.get(tag.name):
            yield leaf(kind, tag=tag.name, attrs=attrs)
        elif _TOKEN in attrs:
            token = self._held[int(attrs[_TOKEN])]
            fields = {name: getattr(token, name) for name in ("markup", "info", "hidden", "block")}
            children = self._children(tag, verbatim=verbatim)
            kind = token.type.removesuffix("_open")
            yield branch(
                kind, token.tag, children, attrs=token.attrs, meta={**token.meta}, **fields
            )
        else:
            children = self._children(tag, verbatim=verbatim)
            kind = _KINDS.get(tag.name, "element")
            yield branch(kind, tag.name, children, attrs=attrs, markup="html")


def _respelt(token: Token) -> str:
    span: Span = token.meta["span"]
    tex = token.content or span.content  # Definitions stay, for the student's own formulae.
    if not span.foreign and tex.strip() == span.content.strip():
        return str(token.meta["source"])
    if span.kind == "text":
        return "<span>\\$</span>"  # MathJax pairs no dollars across a tag.
    dollars = "$" if span.kind == "math_inline" else "$$"
    return f"{dollars}{' '.join(tex.split())}{dollars}"


def as_blocks(nodes: Iterable[Node]) -> Iterator[Node]:
    """Nodes with their loose words gathered into paragraphs."""
    for are_blocks, run in groupby(nodes, lambda node: any(map(is_block, node.walk()))):
        own = list(run)
        if are_blocks:
            yield from own
        elif any(node.type != "text" or node.content.strip() for node in own):
            yield paragraph(*own)


def html_blocks(html: str) -> list[Node]:
    """The outermost nodes of a cell's HTML output, in which scripts and styles are kept."""
    return Markdown(_is_output=True)._from_html(html.replace(_OPEN, "\ufffd"))


def tidied(nodes: Iterable[Node]) -> Iterator[Node]:
    """Nodes less empty formulae and paragraphs, with a lone displayed formula as a block."""
    for node in nodes:
        if node.token:
            yield from [node] * bool(node.content or not node.type.startswith("math"))
            continue
        node.children = list(tidied(node.children))
        shown = [c for c in node.children if c.type != "text" or c.content.strip()]
        if node.type != "paragraph":
            yield node
        elif [child.type for child in shown] == ["math_inline_double"]:
            yield leaf("math_block", shown[0].content)
        elif any(child.type != "softbreak" for child in shown):
            yield node


def freed_headings(nodes: Iterable[Node]) -> Iterator[Node]:
    """Take a title or a section's heading out of the ``<center>`` or ``<div>`` that dresses it."""
    for node in nodes:
        headings = find(node, "heading") if node.markup == "html" and node.type != "table" else []
        is_kept = node.type == "heading" or node.tag == "details" or is_blank(node)
        if not is_kept and any(heading.tag in ("h1", "h2") for heading in headings):
            yield from freed_headings(as_blocks(node.children))
        else:
            yield node
