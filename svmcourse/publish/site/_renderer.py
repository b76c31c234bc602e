"""Hand a page's nodes to the renderer of Jupyter Book's own Markdown pages."""

from typing import Any
from urllib.parse import quote, unquote

from docutils import nodes
from markdown_it.token import Token
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.parsers.mdit import create_md_parser
from pygments.lexers import TextLexer

from ..markdown.html import lexer, tags_of, to_html
from ..markdown.pictures import is_remote, local_file
from ..markdown.tree import Node, branch, plain, token_of
from ..notebook.lesson import slug
from ._page import LINES_PER_CELL, Page

_WHOLE_EQUATIONS = tuple(
    f"\\begin{{{name}{end}"
    for name in ("align", "alignat", "eqnarray", "equation", "flalign", "gather", "multline")
    for end in "*}"
)


def render_page(page: Page, document: nodes.document) -> None:
    """Fill a document with a page."""
    parser = create_md_parser(document.settings.env.myst_config, _Renderer)
    parser.options["document"] = document
    parser.renderer.render([Token("page", "", 0)], parser.options, {"page": page})


class _Renderer(SphinxRenderer):
    """Directives may hold Markdown that MyST parses itself; its nodes are rendered as usual."""

    def render_page(self, _: Node) -> None:
        self._page: Page = self.md_env["page"]
        shown = []
        self._anchors: set[str] = set()
        for number, top in self._page.nodes():
            for node in top.walk():
                token_of(node).map = [number * LINES_PER_CELL] * 2
                self._anchors |= {str(node.attrs.get(key)) for key in ("id", "name")}
            if top.type == "footnote_reference":
                self.md_env["foot_refs"].setdefault(top.meta["label"], []).append(top)
            else:
                shown.append(top)
        self.render_children(branch("line", "", shown))

    def _raw(self, html: str) -> None:
        self.current_node.append(nodes.raw("", html, format="html"))

    def render_children(self, token: Any) -> None:
        """What its author wrote in HTML stays that, around the formulae and pictures within."""
        for child in token.children:
            if child.type == "heading" or child.markup != "html" or self._is_local_link(child):
                super().render_children(branch("line", "", [child]))
            else:
                self.render_s(child)

    def _is_local_link(self, node: Node) -> bool:
        address = str(node.attrs.get("href", ""))
        return node.type == "link" and bool(local_file(address, self._page.lesson.path.parent))

    def render_s(self, token: Any) -> None:
        opening, closing = tags_of(token)
        self._raw(opening)
        self.render_children(token)
        self._raw(closing)

    def render_html_block(self, token: Any) -> None:
        self._raw(token.content)

    def render_fence(self, token: Any) -> None:
        """Code in a language that Pygments lacks is plain text."""
        language = token.info.strip().partition(" ")[0]
        if language[:1] not in ("", "{") and isinstance(lexer(language), TextLexer):
            token_of(token).info = "text"
        super().render_fence(token)

    def render_hr(self, token: Any) -> None:
        """docutils allows a transition only between paragraphs."""
        self._raw("<hr>")

    def render_heading(self, token: Any) -> None:
        if token.children and token.children[0].type == "inline":
            return super().render_heading(token)
        words = Node([Token("inline", "", 0, children=[])], create_root=False)
        token_of(words).children = [Token("text", "", 0, content=plain(token))]
        words.children = token.children
        super().render_heading(branch("heading", token.tag, [words], map=token.map))
        if "section" in token.meta and isinstance(self.current_node, nodes.section):
            self.current_node["svm_section"] = token.meta["section"]

    def render_image(self, token: Any) -> None:
        address = str(token.attrs.get("src", ""))
        if token.meta.get("picture") or ("picture" in token.meta and is_remote(address)):
            token.attrs.setdefault("alt", "")
            self._raw(to_html(token, self._page.pictures.save))
        elif "picture" in token.meta:
            self.document.reporter.warning(
                f"the image {unquote(address)[:80]} is missing or is no picture",
                line=token.map[0],
            )
        else:
            super().render_image(token)

    def render_link(self, token: Any) -> None:
        """Jupyter's address of a heading keeps its capitals, and HTML may define an anchor."""
        address = unquote(str(token.attrs.get("href", "")))
        if address.startswith("#") and address[1:] in self._anchors:
            return self.render_link_url(token)
        page, _, heading = address.partition("#")
        is_ours = all(sign.islower() or sign.isdigit() or sign in "-_" for sign in heading)
        if not is_ours and ":" not in page and (not page or page.endswith((".ipynb", ".md"))):
            token.attrs["href"] = f"{quote(page)}#{slug(heading)}"
        super().render_link(token)

    def render_footnote_ref(self, token: Any) -> None:
        if token.meta["label"] in self.md_env["foot_refs"]:
            return super().render_footnote_ref(token)
        self.current_node.append(nodes.Text(f"[^{token.meta['label']}]"))

    def render_math_block(self, token: Any) -> None:
        """Sphinx would put rows into an environment of its own, which takes no numbers."""
        tex = token.content
        is_whole = tex.startswith(_WHOLE_EQUATIONS) or "\\tag" in tex
        tex = f"\\[{tex}\\]" if is_whole else tex
        node = nodes.math_block(tex, tex, nowrap=is_whole, number=None)
        self.add_line_and_source_path(node, token)
        self.current_node.append(node)

    def render_math_inline_double(self, token: Any) -> None:
        self.render_math_block(token)
