"""A mistake in a YAML file is shown where it begins, with advice that mends it."""

import re

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.cli import main
from svmcourse.publish._yaml import read_yaml
from svmcourse.publish.course import Course

from .sample import ROOT

#: In each, > marks the line to be shown.
PLANS = [
    ("content:\n>- chapter:8\n  sections: [hinge]", 'space after "chapter:"'),
    ("content:\n- 6\n>- chapter:8\n\n  without: hinge\n- 9", 'space after "chapter:"'),
    ("content:\n- 6\n>- chapter:8", 'space after "chapter:"'),
    ("content:\n>- notebook:mine.ipynb", 'space after "notebook:"'),
    ("content:\n- chapter: 8\n>  sections:[hinge]\n- 9", 'space after "sections:"'),
    (">title:Kernels\ncontent: 8", 'space after "title:"'),
    (">content:8", 'space after "content:"'),
    ("content:\n>  -6\n  -8", "space after the dash"),
    ("content:\n>  -chapter: 6\n  - chapter: 8", "space after the dash"),
    ("content:\n>  -chapter: 8\n    sections: hinge", "space after the dash"),
    ("content:\n  - 6\n>  -8", "space after the dash"),
    ("content:\n- chapter: 8\n>  sections: [a, b\n- chapter: 9\n  sections: [c]", "Close the ["),
    (">content: [6, 7,\ntitle: A\nauthor: B\n", "Close the ["),
    ('title: A\n>content: ["6", "7"', "Close the ["),
    (">content: [6,\n  7,\n  8\n", "Close the ["),
    ("content:\n>- {chapter: 8, sections: [a]\n- 9", "Close the {"),
    ("content: [\n>  {chapter: 8, sections: [a},\n  9]", "Close the ["),
    ("content: [6,\n>  %7,\n  8]", "single quotes"),
    ('>title: "Kernels\nauthor: Me\ncontent: 8\n', 'Close the "'),
    ('>title: "Kernels\nauthor: "Me"\ncontent: 8', 'Close the "'),
    (">title: 'Kernels\ndate: today\nauthor: Dept d'informatique\ncontent: 8", "Close the '"),
    (">content: ['a.ipynb, 8]\ntitle: A", "Close the '"),
    ("content: 8\n>title: 'Mercer's theorem'", "apostrophe twice"),
    ('content: 8\n>title: "Kernels" and more', "Quote the whole value"),
    ('content: 8\n>logo: "C:\\Users\\logo.png"', "backslash"),
    ("content: 8\n>title: Kernels: a tour", "single quotes"),
    ("content: 8\n>title: *Kernels*", "single quotes"),
    ("title: A\n>content\n  - chapter: 8", "with a colon"),
    ("content:\n>- 8\n  sections: hinge", "with a colon"),
    ("title: A\n>  author: B\ncontent: 8", "indentation"),
    ("content:\n  - chapter: 6\n> - chapter: 8", "indentation"),
    ("content:\n>\t- 6", "not tabs"),
    ("content: 6\n>---\ncontent: 8", "second document"),
    (">```yml\ncontent: 8\n```", "backticks"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["unix", "windows"])
@pytest.mark.parametrize(("text", "advice"), PLANS)
def test_a_plans_mistake_is_quoted(tmp_path, capsys, text, advice, newline):
    lines, plan = text.split("\n"), tmp_path / "plan.yml"
    (number,) = (n for n, line in enumerate(lines, 1) if line.startswith(">"))
    plan.write_bytes(newline.join(line.removeprefix(">") for line in lines).encode())
    assert main(["slides", str(plan), "--list"]) == 1
    message, quoted = capsys.readouterr().err.splitlines()
    assert f"plan.yml, line {number}: " in message
    assert advice in message
    assert quoted.strip() == lines[number - 1][1:].strip()


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ("]$", "", "Close the ["),
        ('"$', "", 'Close the "'),
        ("(?<=url): ", ":", "Put a space after"),
    ],
)
def test_each_slip_in_the_books_settings_is_found(tmp_path, right, wrong, advice):
    lines = (ROOT / "_config.yml").read_text(encoding="utf-8").splitlines()
    slips = [n for n, line in enumerate(lines) if re.search(right, line) and "#" not in line]
    assert slips
    for n in slips:
        edited = [*lines[:n], re.sub(right, wrong, lines[n]), *lines[n + 1 :]]
        (tmp_path / "_config.yml").write_text("\n".join(edited), encoding="utf-8")
        with pytest.raises(CourseError, match=f"line {n + 1}: .*{re.escape(advice)}"):
            _ = Course(tmp_path).config


def test_an_impossible_date_is_named(tmp_path):
    (tmp_path / "a.yml").write_text("copyright: 2027-19-01")
    with pytest.raises(CourseError, match="impossible date"):
        read_yaml(tmp_path / "a.yml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_no_part_of_the_first_line(tmp_path, encoding):
    (tmp_path / "a.yml").write_bytes("\ufefftitle: [é".encode(encoding))
    with pytest.raises(CourseError, match=r"line 1: .*\n    title: \[é$"):
        read_yaml(tmp_path / "a.yml")


@pytest.mark.parametrize("code", [0xE9, 0x1B])
def test_what_cannot_be_read_as_text_is_placed(tmp_path, code):
    (tmp_path / "a.yml").write_bytes(b"title: %c1" % code)
    with pytest.raises(CourseError, match=f"code {code:#x} at position 7. Save it as UTF-8"):
        read_yaml(tmp_path / "a.yml")
