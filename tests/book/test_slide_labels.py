"""The id, needs and summary point of every slide of the chapters. No notebook is run."""

import json
import re
from functools import cache

ID = re.compile(r"(?!exercise-|question-)[a-z][a-z0-9]*(-[a-z0-9]+){0,2}")
CLOSING = {"summary": "recap", "sources": "references"}
#: The most words in a point, where a formula counts as one.
POINT_WORDS = 18


@cache
def read(chapter):
    """A chapter's section ids, and the section, opening text and label of each of its slides."""
    sections, slides = ["opening"], []
    for cell in json.loads(chapter.read_text(encoding="utf-8"))["cells"]:
        ours = cell["metadata"].get("svmcourse", {})
        if "section" in ours:
            sections.append(ours["section"])
        if cell["metadata"].get("slideshow", {}).get("slide_type") == "slide":
            slides.append((sections[-1], "".join(cell["source"]), ours.get("slide", {})))
        else:
            assert "slide" not in ours, f"cell {cell['id']} has a label but opens no slide"
    return sections, slides


def labels(chapter):
    return [label for _, _, label in read(chapter)[1]]


def test_every_slide_has_an_id_of_its_own(chapter):
    sections, slides = read(chapter)
    taken = set(sections)
    for _, text, label in slides:
        assert set(label) <= {"id", "needs", "point"}, text
        assert ID.fullmatch(label.get("id", "")), text
        assert label["id"] not in taken, text
        taken.add(label["id"])


def test_questions_and_closing_slides_are_named_as_such_and_make_no_point(chapter):
    for section, text, label in read(chapter)[1]:
        asks = text.startswith("### Question:")
        assert label["id"].startswith("ask-") == asks, text
        assert (label["id"] if label["id"] in CLOSING.values() else None) == CLOSING.get(section)
        assert not ("point" in label and (asks or section in CLOSING)), text


def test_a_slide_needs_only_earlier_slides(chapter, course):
    before = [path for path in course.chapters if path.name < chapter.name]
    earlier = {f"{path.name[:2]}/{label['id']}" for path in before for label in labels(path)}
    for label in labels(chapter):
        needs = label.get("needs", [])
        assert set(needs) <= earlier and len(set(needs)) == len(needs), label["id"]
        earlier.add(label["id"])


def test_the_recap_needs_what_it_lists_and_the_references_nothing(chapter):
    needs = {label["id"]: label.get("needs") for label in labels(chapter)}
    assert needs["recap"] and not needs["references"]


def test_a_chapter_has_points_and_each_is_a_short_sentence(chapter):
    points = [(section, one["point"]) for section, _, one in read(chapter)[1] if "point" in one]
    sections = [section for section, _ in points]
    assert points and max(map(sections.count, sections)) <= 2
    for _, point in points:
        words = re.sub(r"\$[^$]+\$", "x", point)
        assert len(words.split()) <= POINT_WORDS, point
        assert words[0].isupper() and words.endswith(".") and "$" not in words, point
        assert not re.search(r"(?i)(chapter|theorem|proposition|lemma|corollary) \d", words), point
