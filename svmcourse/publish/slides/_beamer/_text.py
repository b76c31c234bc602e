"""The tree as LaTeX. pandoc writes the words and lists, in one run for a whole deck.

What Beamer does in its own way (formulae, boxes, tables, code and pictures) is held aside under
a number meanwhile. So every method returns a draft, which `Text.finished` makes into LaTeX.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pypandoc

from ...._utils.words import tr
from ...markdown.blocks import Picture
from ...markdown.html import lexer, to_html
from ...markdown.parse import as_blocks
from ...markdown.tree import (
    DISPLAY_MATHS,
    LISTINGS,
    MATHS,
    Node,
    box_kind,
    box_lead,
    branch,
    is_block,
    is_hidden,
    leaf,
    line,
    paragraph,
    plain,
    split_lead,
    with_children,
)
from ._characters import printable
from ._maths import Untranslatable, colour, formula
from ._pictures import picture_files
from ._tables import cells_of, tabular

#: A space at which the source is not to be wrapped.
TIE = "\ufdd3"
#: Opens each line of a listing, which must stay as it is.
VERBATIM = "\ufdd4"
_HELD, _CUT = re.compile("\ufdd0(\\d+)\ufdd1"), "\ufdd2"
_PIXELS = 1168  # across the text of an HTML slide
_DEEPEST = 3  # Beamer nests no more lists.
THEOREMS = ("Theorem", "Lemma", "Proposition", "Corollary", "Definition", "Example", "Exercise")
_BLOCKS = {"Objectives": "block", "Try this": "exampleblock", "Trap": "alertblock"}
_NUMBER_AND_NAME = re.compile(r"\s*(\w*\.?\d[\w.]*?)?\s*(?:\((.*)\))?\s*[.:]?\s*", re.DOTALL)
_LANGUAGES = {"Python": "Python", "IPython3": "Python", "S": "R", "Bash": "bash", "C++": "C++"}
_STOPS = " .:\xa0\u202f"
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0307": "dot"}
_COLOUR = re.compile(r"(?<![\w-])color\s*:([^;]+)")


def environment(name: str, body: str, arguments: str = "") -> str:
    """An environment on lines of its own."""
    return f"\\begin{{{name}}}{arguments}\n{body}\n\\end{{{name}}}"


def box_names() -> dict[str, str]:
    """What each box is called in the deck's language."""
    return {
        **{"Theorem": tr("Theorem"), "Lemma": tr("Lemma"), "Proposition": tr("Proposition")},
        **{"Corollary": tr("Corollary"), "Definition": tr("Definition"), "Trap": tr("Trap")},
        **{"Example": tr("Example"), "Exercise": tr("Exercise"), "Try this": tr("Try this")},
        **{"Proof": tr("Proof"), "Proof sketch": tr("Proof sketch")},
        "Objectives": tr("Objectives"),
    }


class Text:
    """The drafts of one deck.

    ``files`` are those that they include, ``coded`` the characters of their listings, and
    ``lost`` says what they could not show. ``withheld`` are the deck's `question_figures`.
    """

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.coded: set[str] = set()
        self.lost: list[str] = []
        self.withheld: set[tuple[Path, str]] = set()
        self._held: list[str] = []
        self._html: list[int] = []

    def prose(self, nodes: Iterable[Node]) -> str:
        """Paragraphs, lists and the like."""
        return self._for_pandoc(self._as_html(nodes, 0))

    def words(self, *nodes: Node | str) -> str:
        """A title or a table's cell, as one line."""
        return self._for_pandoc(to_html(self._plain(line(*self._flat(line(*nodes))), 0)))

    def pictures(self, picture: Picture) -> list[str]:
        """The file of each stage of a picture."""
        files = picture_files(picture)
        # Two notebooks may give their figures one name.
        folders = (f"figures/{number}-" if number > 1 else "figures/" for number in count(1))
        free = next(
            start
            for start in folders
            if all(self.files.get(start + name, data) == data for name, data in files.items())
        )
        self.files |= {free + name: data for name, data in files.items()}
        return [free + name for name in files]

    def listing(self, code: str, language: str | None, *, inline: bool = False) -> str:
        """Code, or with no language what it printed. Unless ``inline``, it gets a file."""
        code = printable(code).expandtabs(4).strip("\n")
        self.coded.update(c for c in code if not c.isascii())
        known = _LANGUAGES.get(lexer(language or "").name)
        options = "[style=output]" if language is None else f"[language={known}]" if known else "[]"
        if inline and "\\end" not in code:
            return self._hold(
                environment("lstlisting", code, options).replace("\n", f"\n{VERBATIM}")
            )
        name = f"code/listing-{sum(name.startswith('code/') for name in self.files) + 1}.txt"
        self.files[name] = f"{code}\n".encode()
        return f"\\lstinputlisting{options}{{{name}}}"

    def finished(self, drafts: list[str]) -> list[str]:
        """The LaTeX of some drafts."""
        html = f"<p>{_CUT}</p>".join(f"<div>{self._held[number]}</div>" for number in self._html)
        latex = pypandoc.convert_text(html, "latex", "html", extra_args=["--wrap=none"])
        latex = latex.replace("\r\n", "\n").replace("\\tightlist\n", "")
        # Only a list that reaches 10 has a type, since a theme's bullets hold a single digit.
        latex = re.sub(r"\n *\\def\\labelenum.*", "[1.]", latex)
        latex = latex.replace("\\^{}", "\\textasciicircum{}")  # which is no accent
        pieces = re.sub(r"\\item\n *", r"\\item ", latex).split(_CUT)
        for number, piece in zip(self._html, pieces, strict=True):
            self._held[number] = piece.strip()
        return [self._filled(draft) for draft in drafts]

    def _filled(self, draft: str) -> str:
        return _HELD.sub(lambda held: self._filled(self._held[int(held[1])]), draft)

    def _hold(self, tex: str) -> str:
        self._held.append(tex)
        return f"\ufdd0{len(self._held) - 1}\ufdd1"

    def _for_pandoc(self, html: str) -> str:
        self._html.append(len(self._held))
        return self._hold(html)

    def _as_html(self, nodes: Iterable[Node], depth: int) -> str:
        """The HTML of some blocks, which lie within ``depth`` lists."""
        return "".join(to_html(self._plain(node, depth)) for node in as_blocks(nodes))

    def _raw(self, tex: str) -> Node:
        return leaf("text", self._hold(tex))

    def _flat(self, node: Node) -> Iterator[Node]:
        for child in node.children:
            if child.type in MATHS:
                yield leaf("math_inline", child.content)
            elif child.type in LISTINGS:
                yield leaf("code_inline", child.content, "code")
            elif child.type in ("hardbreak", "softbreak", "hr"):
                yield leaf("text", " ")
            elif child.token or is_hidden(child):
                yield child
            elif is_block(child) or child.type in ("td", "th"):
                yield from (*self._flat(child), leaf("text", " "))
            elif child.tag in ("tr", "thead", "tbody"):
                yield from self._flat(child)
            else:
                yield with_children(child, self._flat(child))

    def _plain(self, node: Node, depth: int) -> Node:
        """A node with nothing in it that pandoc would write for an article."""
        if is_hidden(node):
            return line()
        if node.token:
            return self._leaf(node)
        if node.type == "table":
            return paragraph(self._raw(self._table(node)))
        if node.tag == "pre":
            return paragraph(self._raw(self.listing(plain(node), None)))
        if lead := box_lead(node):
            return paragraph(self._raw(self._box(node, lead, depth)))
        depth += node.tag in ("ul", "ol", "dl", "blockquote")
        children = [self._plain(child, depth) for child in node.children]
        if depth > _DEEPEST and node.tag in ("ul", "ol", "dl", "blockquote", "li", "dt", "dd"):
            return branch("element", "div", line("– " * (node.tag == "li"), *children).children)
        if node.type == "heading" or node.tag == "summary":
            return paragraph(branch("strong", "strong", children))
        if node.tag == "input":  # of a task list
            return leaf("text", "✓" if "checked" in node.attrs else "□")
        if node.type == "s":  # A strike is drawn a word at a time, so that the line can break.
            words = (re.split("( )", c.content) if c.type == "text" else [c] for c in children)
            pieces = (word for run in words for word in run if word != "")
            return line(*(w if w == " " else branch("s", "s", line(w).children) for w in pieces))
        if node.tag in ("code", "kbd", "samp", "tt"):
            return line(self._raw("\\texttt{"), *children, self._raw("}"))
        style = _COLOUR.search(str(node.attrs.get("style", "")))
        if (shade := style[1] if style else node.attrs.get("color")) and not is_block(node):
            children = [self._raw(f"{{\\color{colour(str(shade))}"), *children, self._raw("}")]
        attrs = {"start": node.attrs["start"]} if "start" in node.attrs else {}
        if node.tag == "ol" and str(first := attrs.get("start", 1)).isdecimal():
            items = sum(child.tag == "li" for child in children)
            attrs |= {"type": "1"} if int(first) + items > 10 else {}
        if node.type == "link":
            attrs = {"href": quote(str(node.attrs.get("href", "")), safe="%/:=&?~#+!,;@")}
        tag = "div" if node.tag in ("figure", "figcaption") else node.tag
        return branch(node.type, tag, children, attrs=attrs, hidden=node.hidden)

    def _leaf(self, node: Node) -> Node:
        if node.type in MATHS:
            return self._formula(node)
        if node.type in LISTINGS:
            return paragraph(self._raw(self.listing(node.content, node.info)))
        if node.type == "image":
            if not (picture := node.meta.get("picture")):
                return leaf("text", printable(str(node.attrs.get("alt", ""))))
            (file,) = self.pictures(replace(picture, stages=[]))
            width = re.fullmatch(r"(\d+)(px|%|)", str(node.attrs.get("width", "")))
            given = (
                f"[{int(width[1]) / (100 if width[2] == '%' else _PIXELS):.2f}]" if width else ""
            )
            return self._raw(f"\\inlinepicture{given}{{{file}}}")
        if node.type == "html_block":
            self.lost += [f"its <{node.tag}>"] * (node.tag not in ("style", "script", "link"))
            return line()
        if node.type == "hardbreak":
            return self._raw("\\leavevmode\\newline\n")
        text = printable(node.content)
        if node.type != "text":
            return leaf(node.type, text, node.tag)
        text = re.sub(
            f"(\\w)([{''.join(_ACCENTS)}])",
            lambda found: self._hold(f"\\ensuremath{{\\{_ACCENTS[found[2]]}{{{found[1]}}}}}"),
            text,
        )
        opening, closing = tr("“{words}”", words="|").split("|")
        text = text.replace("“", opening).replace("”", closing)
        # Neither is a ligature or a quotation mark.
        signs = {"`": "\\textasciigrave{}", '"': "\\textquotedbl{}", ",": ",{}"}
        return leaf("text", re.sub('[`"]|,(?=,)', lambda sign: self._hold(signs[sign[0]]), text))

    def _formula(self, node: Node) -> Node:
        lacking: list[str] = []
        display, source = node.type in DISPLAY_MATHS, printable(node.content)
        try:
            tex = formula(source, lacking, display=display)
        except Untranslatable:
            self.lost.append(f"this formula, which stays as TeX: {source}")
            return leaf("code_inline", source, "code")
        self.lost += [f"the command {name}" for name in lacking]
        return self._raw(f"\n{tex}\n" if display else tex.replace(" ", TIE))

    def _box(self, quote: Node, lead: str, depth: int) -> str:
        first, *rest = quote.children
        strong, *opening = first.children
        word, is_proof = split_lead(plain(strong))[1], box_kind(quote) == "proof"
        html = to_html(self._plain(line(*self._flat(strong)), 0)).replace(word, "", 1)
        body = self._as_html([paragraph(*opening), *rest], depth)
        body = self._for_pandoc(re.sub(r"\s*∎(?=(</\w+>)*$)", "", body) if is_proof else body)
        word = box_names()[lead] if word == lead else word
        if lead == "Proof" and word == box_names()[lead] and not html.strip(_STOPS):
            return environment("proof", body)
        if lead not in THEOREMS:
            title = f"{{{self._for_pandoc(word + html.rstrip(_STOPS))}}}"
            return environment(
                _BLOCKS.get(lead, "proof"), body, f"[{title}]" if is_proof else title
            )
        found = _NUMBER_AND_NAME.fullmatch(html)
        number, name = found.groups() if found else (None, html.strip(_STOPS))
        named = f"[{{{self._for_pandoc(name)}}}]" if name else ""
        numbered = f"\\theoremnumber{{{self._for_pandoc(number)}}}\n" if number else ""
        renamed = f"\\deftranslation{{{lead}}}{{{word}}}\n" * (word != box_names()[lead])
        return renamed + numbered + environment(lead.lower(), body, named)

    def _table(self, table: Node) -> str:
        captions = [self.words(*node.children) for node in table.children if node.tag == "caption"]
        return "\n\n".join([*captions, tabular(cells_of(table), self.words)])
