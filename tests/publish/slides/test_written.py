"""Slides written in Markdown, and which of a slide's blocks are answers."""

import pytest

from svmcourse._utils.errors import CourseError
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
def deck_of(tmp_path):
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
        (f"---\ntitle: A\nmarp: true\n---\n{TEXT}", "utf-8"),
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
