"""Give sections their permanent ids, make boxes of blockquotes, and link mentions of both."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.nodes import make_refnode, traverse_parent

from ..._utils.words import any_spelling
from .._mentions import NUMBER, anchor, mentions
from .._packing import originals
from ..course import Course
from ..markdown.tree import BOXES, split_lead
from ..notebook.lesson import slug

LEAD = re.compile(rf"(?P<kind>{any_spelling(*BOXES)})\b(?:\s+(?P<number>{NUMBER}))?")
_NO_LINKS = (nodes.reference, nodes.title, nodes.literal, nodes.math, nodes.FixedTextElement)


def chapter_number(docname: str) -> str:
    """The number of a chapter's page, and "" for any other."""
    found = re.match(r"chapters/0*(\d+)", docname)
    return found[1] if found else ""


class Anchors(SphinxTransform):
    """Runs on each page as it is read, before MyST resolves links within the page."""

    default_priority = 400

    def apply(self, **_: Any) -> None:
        self._metadata = self.env.metadata[self.env.docname]
        self._slugs = getattr(self.document, "myst_slugs", {})
        for section in self.document.findall(nodes.section):
            if name := section.attributes.pop("svm_section", ""):
                self._name_section(section, name)
        for section in self.document.findall(nodes.section):  # as Jupyter's own links name it
            words = section[0].astext()
            self._slugs.setdefault(slug(words), (section.line, section["ids"][0], words))
        for quote in list(self.document.findall(nodes.block_quote)):
            self._make_box(quote)
        self._metadata["myst_slugs"] = self.document.myst_slugs = self._slugs
        for link in list(self.document.findall(addnodes.pending_xref)):
            if link["refdomain"] != "py":
                self._mend_link(link)
        for formula in list(self.document.findall(nodes.math)):
            _bind_punctuation(formula)

    def _name_section(self, section: nodes.Element, name: str) -> None:
        other = self.document.ids.get(name)
        if other is not None and other is not section:
            self._rename(other, f"{name}-{other.line}")
        self._rename(section, name)
        self._slugs[name] = (section.line, name, section[0].astext())

    def _rename(self, node: nodes.Element, name: str) -> None:
        for old in node["ids"]:
            self.document.ids.pop(old, None)
        for key, (line, old, words) in self._slugs.items():
            if old in node["ids"]:
                self._slugs[key] = (line, name, words)
        for label in node["names"]:
            self.document.nameids[label] = name
        node["ids"], self.document.ids[name] = [name], node

    def _make_box(self, quote: nodes.block_quote) -> None:
        paragraph = quote.children[0] if quote.children else None
        if not isinstance(paragraph, nodes.paragraph):
            return
        lead = next((child for child in paragraph.children if child.astext()), None)
        if not isinstance(lead, nodes.strong) or not (found := LEAD.match(lead.astext())):
            return
        kind = split_lead(found["kind"])[0].lower().replace(" ", "-")
        box = nodes.container("", *quote.children, is_div=True, classes=["svm-box", f"svm-{kind}"])
        lead["classes"].append("svm-lead")
        if found["number"]:
            name = anchor(kind, found["number"])
            box["ids"], self.document.ids[name] = [name], box
            self._slugs[name] = (quote.line, name, found[0])
            self._metadata.setdefault("svm_boxes", []).append(name)
            lead[:] = [nodes.reference("", "", *lead.children, refid=name)]
        quote.replace_self(box)

    def _mend_link(self, link: addnodes.pending_xref) -> None:
        """Links to decks and notebooks stay as written; those to pages left out become text."""
        target = link["reftarget"]
        if re.match(r"(\.\./)*slides/", target):
            link.replace_self(nodes.reference("", "", *link.children, refuri=target))
        elif self._is_left_out(target, exists=link["refdomain"] == "doc"):
            link.replace_self(link.children)

    def _is_left_out(self, target: str, *, exists: bool) -> bool:
        """Whether a page is outside this build, or one that this edition has dropped."""
        if exists:
            is_ours = any(name.rpartition(".")[0] == target for name in originals())
            may_go = self.config.svm_pages or is_ours or chapter_number(target)
            return bool(may_go) and target not in self.env.found_docs
        name = self.env.relfn2path(target.partition("#")[0])[0].replace("\\", "/")
        present = Course(Path(self.env.srcdir)).chapters
        numbers = (chapter_number(f"chapters/{path.name}") for path in present)
        return name in originals() or chapter_number(name) not in ("", *numbers)


def _bind_punctuation(formula: nodes.math) -> None:
    """A formula is drawn as a picture, after which a browser would break before a comma."""
    siblings = formula.parent
    at = siblings.index(formula)
    after = siblings[at + 1] if at + 1 < len(siblings) else None
    if isinstance(after, nodes.Text) and (found := re.match(r"[,.;:!?)]+|-(?=\w)", after)):
        bound = nodes.inline("", "", formula, nodes.Text(found[0]), classes=["svm-unbroken"])
        siblings[at : at + 2] = [bound, nodes.Text(after[found.end() :])]


def link_mentions(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link "Theorem 7.2" and "chapters 6 and 7" to the targets that exist."""
    targets: dict[str, tuple[str, str]] = {}
    for page in sorted(app.env.found_docs):
        targets |= {name: (page, name) for name in app.env.metadata[page].get("svm_boxes", ())}
        if page != docname and (number := chapter_number(page)):
            targets[anchor("chapter", number)] = (page, "")
    for text in list(doctree.findall(nodes.Text)):
        found = [mention for mention in mentions(text) if mention[2] in targets]
        if not found or any(traverse_parent(text.parent, _NO_LINKS)):
            continue
        parts: list[nodes.Node] = []
        done = 0
        for start, stop, name in found:
            words = nodes.Text(re.sub(r"\s", "\N{NO-BREAK SPACE}", text[start:stop]))
            link = make_refnode(app.builder, docname, *targets[name], words)
            parts += [nodes.Text(text[done:start]), link]
            done = stop
        at = next(i for i, child in enumerate(text.parent.children) if child is text)
        text.parent[at : at + 1] = [*parts, nodes.Text(text[done:])]
