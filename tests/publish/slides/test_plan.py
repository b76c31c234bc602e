"""Lecture plans as people write them, listed and copied."""

import unicodedata

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish.course import Course
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.slides.lecture import assemble
from svmcourse.publish.slides.plan import read_plan

from ..sample import TITLE


@pytest.fixture
def read(course):
    def read(text, encoding="utf-8"):
        (course / "golden copy.yml").write_bytes(text.encode(encoding))
        return read_plan(course / "golden copy.yml", Course(course))

    return read


@pytest.fixture
def golden(course):
    return (course / "golden.yml").read_text(encoding="utf-8")


def test_version_1_reads_as_it_always_did(course):
    first, second = read_plan(course / "golden.yml", Course(course))
    assert (first.name, first.title, first.series) == ("golden-01", "", "Margins & kernels")
    assert (first.author, first.date) == ("Département d'informatique", "2027-01-12")
    assert (first.minutes, first.logo.data) == (60, (course / "our logo.png").read_bytes())
    assert [path.stem for path in first.notebooks] == ["06-hard-margin", "08-soft-margin"]
    assert (second.name, second.title, second.author) == ("golden-02", TITLE, "")
    assert (second.date, second.minutes, second.logo) == ("19/01/2027", 45, None)
    slides = assemble(second, read_source).slides
    assert [f"[{plain(s.title)}]" if s.cover else plain(s.title) for s in slides] == [
        *("[8. The soft margin]", "The hinge", "Slacks"),
        *("[Mine]", "Second part"),
        *("[6. The widest corridor]", "The theorem", "A widget", "A quiz"),
        *("Mine", "Second part"),
    ]


def test_a_section_without_marked_slides_is_shown_by_its_headings(read):
    (meeting,) = read("content:\n- chapter: 6\n  sections: [summary, code]")
    summary, arithmetic = assemble(meeting, read_source).slides
    assert (plain(summary.title), plain(arithmetic.title)) == ("Summary", "Arithmetic")
    assert [plain(block.node) for block in summary.blocks] == ["BOOK ONLY"]  # and no solution
    (meeting,) = read("content:\n- chapter: 6\n  without: code")
    assert "summary" not in {slide.section for slide in assemble(meeting, read_source).slides}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_windows_files(read, golden, encoding):
    saved = golden.replace("séances/", "séances\\").replace("\n", "\r\n")
    assert read(saved, encoding) == read(golden)


def test_accents_in_paths_match_however_they_are_composed(read, golden):
    assert read(unicodedata.normalize("NFD", golden))[1].items == read(golden)[1].items


@pytest.mark.parametrize("value", ["no", "06", "010", "1.10", "12:30", "2027-13-45", "a < b % $"])
def test_values_stay_as_typed(read, value):
    (meeting,) = read(f"title: {value}\ndate: {value}\ncontent: 8")
    assert meeting.title == meeting.date == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("content: 6\ntitel: A", 'line 2: unknown key "titel". Did you mean "title"'),
        ("content: [6, soft-margn]", 'no chapter "soft-margn". Did you mean "08-soft-margin"'),
        ("content: [010]", 'no chapter "010"'),
        ("content:\n- chapter: 8\n  sections: [hing]", 'line 3: .*"hing". Did you mean "hinge"'),
        ("content:\n- chapter: 8\n  section: hinge", 'Did you mean "sections"'),
        ("content:\n- chapter: 8\n  sections: opening", "have no slides"),
        ("content:\n- chapter: 8\n  chapter: 6", "given twice"),
        ("content:\n- sections: hinge", 'either "chapter" or "notebook"'),
        ("content: [mes séances/deja vu.ipynb]", 'Did you mean "déjà vu.ipynb"'),
        ("content: 6\nlogo: golden.yml", "must be a PNG"),
        ("content: 6\nlogo: our lgo.png", 'Did you mean "our logo.png"'),
        ("content: 6\nminutes: 1h30", "a number such as 90"),
        ("content: 6\ntitle: Kernels: a tour", "line 2: .*single quotes"),
        ("content: 6\ntitle: &more kernels", "single quotes"),
        ("content: 6\ntitle: Lecture #1", "single quotes"),
        ("content:\n\t- 6", "not tabs"),
        ("version: 3\nnovelty: 1", "up to version 2, not"),
        ("title: A", 'either "content"'),
        ("content:", "is empty"),
        ("meetings:\n- title: A", 'meeting 1 has no "content"'),
        ("- 6", "expected lines such as"),
        ("", "is empty"),
    ],
)
def test_mistakes_are_named(read, text, message):
    with pytest.raises(CourseError, match=message):
        read(text)


def test_a_legacy_encoding_is_refused(read, golden):
    with pytest.raises(CourseError, match="Save it as UTF-8"):
        read(golden, "cp1252")


def test_listing_gives_ids_and_tells_when_a_slot_is_too_short(command, course, capsys):
    (course / "short.yml").write_text("minutes: 1\ncontent: 8")
    assert command("slides", "short.yml", "--list") == 0
    listing = capsys.readouterr().out
    assert "about 2 min of 1, 1 too many" in listing
    assert "hinge 1 slide 1 min The hinge" in " ".join(listing.split())


def test_a_shipped_plan_can_be_copied(command, tmp_path):
    assert command("slides", "lecture-90", "--copy-plan", tmp_path / "mine.yml") == 0
    assert "minutes: 90" in (tmp_path / "mine.yml").read_text(encoding="utf-8")
