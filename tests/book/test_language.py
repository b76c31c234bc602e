"""The book speaks the field's language, and its glossary agrees with it. No notebook is run."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from svmcourse.publish.markdown.tree import find, plain
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.site._terms import term_keys

ROOT = Path(__file__).parents[2]
GLOSSARY = ROOT / "appendices" / "glossary.ipynb"
#: Pictures that are no terms of the field. The names of figures, sections and exercises are
#: permanent and may hold them, so a word beside a hyphen is let be, as is the class Corridor.
PRIVATE = re.compile(r"(?<![\w\\-])(?!Corridor)(?i:corridor|wall|price|bill|cap|wave)s?(?![\w-])")


def private_words(text):
    return [line for line in text.splitlines() if PRIVATE.search(line)]


def test_a_page_and_its_deck_use_no_private_word(notebook):
    cells = read_source(notebook).cells
    described = [f"{cell.figure.caption}\n{cell.figure.alt}" for cell in cells if cell.figure]
    labels = [cell.raw.metadata.get("svmcourse", {}).get("slide", {}) for cell in cells]
    points = [label.get("point", "") for label in labels]
    assert not private_words("\n".join([*(cell.source for cell in cells), *described, *points]))


def test_checkers_and_quizzes_use_no_private_word(chapter):
    files = [chapter.with_suffix(kind) for kind in (".checks.py", ".quiz.toml")]
    assert not private_words("\n".join(file.read_text(encoding="utf-8") for file in files))


def keys_in(nodes):
    """For each term in bold that is not the lead of a box, what it is known by."""
    for node in nodes:
        bold = find(node, "strong")[node.type == "blockquote" :]
        yield from (set(term_keys(plain(term))) for term in bold)


@cache
def entries():
    """The text of each entry of the glossary, and the keys of its names."""
    nodes = [node for cell in read_source(GLOSSARY).cells[1:] for node in cell.prose]
    return [(plain(n), set().union(*keys_in([n]))) for n in nodes if n.type == "paragraph"]


def disagreements(path, ending):
    """The page's terms that have no entry, and the entries for it whose term it does not define."""
    shown = [node for cell in read_source(path).cells if cell.is_on_page for node in cell.prose]
    defined = list(keys_in(shown))
    own = [(text, keys) for text, keys in entries() if text.endswith(ending)]
    unlisted = [term for term in defined if not any(term & keys for _, keys in own)]
    return unlisted + [text for text, keys in own if not any(term & keys for term in defined)]


def test_the_glossary_holds_just_the_terms_that_a_chapter_defines(chapter):
    assert not disagreements(chapter, f"See chapter {int(chapter.stem[:2])}.")


def test_the_glossary_holds_just_the_terms_that_the_refresher_defines():
    assert not disagreements(GLOSSARY.with_stem("refresher"), "See the refresher.")


def test_a_name_has_one_entry_which_says_where_it_is_defined():
    counts = Counter(key for _, keys in entries() for key in keys)
    assert not [key for key, count in counts.items() if count > 1]
    assert all(re.search(r"See (chapter \d+|the refresher)\.$", text) for text, _ in entries())
