"""Link each term in bold to its entry in the glossary, and the entry back to that place."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

from ..notebook.lesson import slug


def term_keys(name: str) -> list[str]:
    """What a name is known by, whatever its case, hyphens and number. "A b (AB)" has two keys."""
    parts = (slug(part) for part in re.split(r"[()]", name))
    return [re.sub(r"(?<=\w\w)(ies|y|s)\b", "", part) for part in parts if part]


def _in_bold(node: nodes.Element) -> list[nodes.strong]:
    """What is in bold, but for the lead of a box and the parameters in the API reference."""
    fields = {bold for field in node.findall(nodes.field) for bold in field.findall(nodes.strong)}
    found = node.findall(nodes.strong)
    return [bold for bold in found if "svm-lead" not in bold["classes"] and bold not in fields]


def note_terms(app: Sphinx, doctree: nodes.document) -> None:
    """Record the glossary's entries, which open in bold, or the terms in bold on another page."""
    notes = app.env.metadata[app.env.docname]
    if not app.env.docname.endswith("glossary"):
        notes["svm_bold"] = [key for bold in _in_bold(doctree) for key in term_keys(bold.astext())]
        return
    notes["svm_entries"] = {}
    for paragraph in doctree.findall(nodes.paragraph):
        lead = next((child for child in paragraph.children if child.astext()), None)
        if isinstance(lead, nodes.strong):
            paragraph["ids"].append(entry := f"term-{slug(lead.astext())}")
            for bold in _in_bold(paragraph):
                notes["svm_entries"] |= dict.fromkeys(term_keys(bold.astext()), entry)


def link_terms(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link a page's terms to the glossary, or the glossary's entries to those terms."""
    for glossary in sorted(app.env.found_docs):
        if entries := app.env.metadata[glossary].get("svm_entries"):
            if docname == glossary:
                _link_back(app, doctree, docname, entries)
            else:
                _link_forth(app, doctree, docname, glossary, entries)


def _link_forth(
    app: Sphinx, doctree: nodes.document, page: str, glossary: str, entries: dict[str, str]
) -> None:
    """An entry's first term on a page takes the entry's id."""
    anchored = set()
    for bold in _in_bold(doctree):
        entry = next((entries[key] for key in term_keys(bold.astext()) if key in entries), "")
        if entry and not isinstance(bold.parent, nodes.reference | nodes.title):
            bold[:] = [make_refnode(app.builder, page, glossary, entry, bold.children)]
            bold["classes"].append("svm-term")
            bold["ids"] += [entry] * (entry not in anchored)
            anchored.add(entry)


def _link_back(
    app: Sphinx, doctree: nodes.document, glossary: str, entries: dict[str, str]
) -> None:
    """Where an entry links to a page that has its term in bold, it links to the term."""
    anchors = {
        (app.builder.get_relative_uri(glossary, page), entries[key])
        for page in app.env.found_docs
        for key in app.env.metadata[page].get("svm_bold", ())
        if key in entries
    }
    for link in doctree.findall(nodes.reference):
        for entry in link.parent["ids"]:
            if (link.get("refuri"), entry) in anchors:
                link["refuri"] += f"#{entry}"
