"""Slides written in Markdown, and which of a slide's blocks are answers."""

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish import remarks
from svmcourse.publish.markdown.blocks import Code
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.slides._written import Written
from svmcourse.publish.slides.cut import cut

TEXT = """\
# Déjà vu

## One

Seen.

. . .

Later.

::: notes
## Spoken
:::

---

```text
# no heading
. . .
::: notes
```

$$
a
=
b
$$

Two
---
"""


@pytest.fixture
def deck_of(tmp_path, monkeypatch):
    monkeypatch.setattr(remarks, "_remarks", {})

    def deck_of(text, encoding="utf-8"):
        (tmp_path / "mine.md").write_bytes(text.encode(encoding))
        return cut(Written.of(tmp_path / "mine.md").lesson())

    return deck_of


def shown(slide):
    return [
        (b.text if isinstance(b, Code) else plain(b.node).strip(), b.step) for b in slide.blocks
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT, "utf-8"),
        (TEXT.replace("\n", "\r\n"), "utf-8-sig"),
        (f"---\ntitle: Déjà vu\nmarp: true\n---\n{TEXT}", "utf-8"),
        (
            TEXT.replace("::: notes\n##", ":::{.Notes}\n##").replace(". . .\n\nL", ". . . \nL"),
            "utf-8",
        ),
    ],
)
def test_headings_rules_pauses_and_notes(deck_of, text, encoding):
    deck = deck_of(text, encoding)
    one, untitled, two = deck.slides
    assert [plain(s.title) for s in (deck.front, *deck.slides)] == ["Déjà vu", "One", "", "Two"]
    assert shown(one) == [("Seen.", 0), ("Later.", 1)] and list(map(plain, one.notes)) == ["Spoken"]
    assert shown(untitled) == [("# no heading\n. . .\n::: notes", 0), ("a\n=\nb", 0)]
    assert two.cover


@pytest.mark.parametrize("text", ["---\n# A\n\na\n\n---\n# B\nb", "## A\na\n# B\nb"])
def test_no_heading_is_lost(deck_of, text):
    slides = deck_of(text).slides
    assert [(plain(s.title), shown(s)) for s in slides] == [("A", [("a", 0)]), ("B", [("b", 0)])]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# A\n::: notes\nx", 2),
        ("# A\n\n::: ntoes\nx\n:::", 3),
        ("a\n:::", 2),
        ("::: notes\n" * 2, 1),
    ],
)
def test_notes_that_would_be_shown_are_refused(deck_of, text, line):
    with pytest.raises(CourseError, match=rf'mine.md, line {line}: .*"::: notes"'):
        deck_of(text)


def test_a_remark_names_the_line_of_its_slide(deck_of):
    (remark,) = deck_of("## A\n\na\n\n## B\n\n![b](gone.png)").remarks
    assert remark.startswith("mine.md, line 5: the image gone.png is missing")


@pytest.mark.parametrize("head", ["---\ntitle: 'Talk'\nauthor: Me\n---", "% Talk\n% Me"])
def test_a_title_in_the_settings_leaves_the_first_heading_a_slide(deck_of, head):
    deck = deck_of(f"{head}\n# Part\n## A\na")
    assert [plain(s.title) for s in (deck.front, *deck.slides)] == ["Talk", "Part", "A"]


def test_comments_and_formulae_are_not_cut(deck_of):
    (slide,) = deck_of("## A\n<!--\nold\n. . .\nolder\n-->\n\nSo\n\\[\na\n=\nb\n\\]").slides
    assert [(text.split(), step) for text, step in shown(slide)] == [(["So", "a", "=", "b"], 0)]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *((mark, "::: notes") for mark in ("Note: a", "???", '<aside class="notes">a</aside>')),
        ("\\pause", ". . ."),
        ("![a](my pic.png)", "<file name.png>"),
        ("![a](a.png){width=50%}", "Remove it"),
        ("[^1]: a", "no footnotes"),
        ("a\n---", "blank line"),
        ("**Note:** `![a](b c)` $f(x){.a}$ ![a](a.png 'A title')\n```\n???\n```", ""),
    ],
)
def test_the_marks_of_other_programs_are_named(deck_of, text, advice):
    deck_of(f"## A\n\n{text}")
    found = [one.startswith("mine.md, line 3") and advice in one for one in remarks._remarks]
    assert found == [True] * bool(advice)


def test_an_id_has_five_words_at_most(deck_of):
    slides = deck_of("### 1 2 3 4 5 6\na\n### 1 2 3 4 5 7\nb").slides
    assert [slide.id for slide in slides] == ["1-2-3-4-5", "1-2-3-4-5-2"]


@pytest.mark.parametrize(("title", "lasts"), [("Solution", True), ("Solution: kernels", False)])
def test_a_solution_holds_its_lower_headings(deck_of, title, lasts):
    slides = deck_of(f"## {title}\na\n### Step\nb\n\n---\nc\n## Next\nd").slides
    assert [slide.blocks[0].answer for slide in slides] == [True, lasts, lasts, False]


def test_a_legacy_encoding_is_refused(deck_of):
    with pytest.raises(CourseError, match="Save it as UTF-8"):
        deck_of(TEXT, "cp1252")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("## Question: why?\na\n. . .\nb\n. . .\nc", [False, False, True]),
        ("## Question\xa0: pourquoi\xa0?\na\n. . .\nb", [False, True]),
        ("## Question 2\na", [False]),
        ("## Questions of scale\na\n. . .\nb", [False, False]),
        ("## Why?\na\n::: answer\nb\n:::\nc", [False, True, True]),
        ("## Why?\na\n\n**Réponse :** b\n\nc", [False, True, True]),
        ("## Why?\na\n\n> **Solution.** b", [False, True]),
        ("## Why?\na\n\n*Solution.* b", [False, True]),
        ("## Why?\n<details><summary>See the answer</summary>\n\nb\n</details>", [False, True]),
        ("## A\n> Why?\n> <details><summary>Answer</summary>b</details>", [False, False, True]),
        ("## A\n- Why?\n\n  <details><summary>Answer</summary>b</details>", [False, False, True]),
        ("## Why?\n<details><summary>Hint</summary>\n\nb\n</details>", [False, False]),
        ("## Solution to Exercise 2\na", [True]),
        ("## Solution of the dual\nIts **solution** is a.", [False]),
    ],
)
def test_answers_are_known_and_wait_for_a_key(deck_of, text, answers):
    (slide,) = deck_of(text).slides
    assert [block.answer for block in slide.blocks] == answers
    asked = [block.step for block in slide.blocks if not block.answer]
    assert all(block.step > max(asked, default=-1) for block in slide.blocks if block.answer)
