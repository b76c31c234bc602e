"""``svmcourse sheet --roster``: its two folders, its table, and names in every format."""

import csv
import json
import re
import shutil
import subprocess
from html import escape
from pathlib import Path

import pypandoc
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from svmcourse._utils.words import speaking
from svmcourse.cli import main
from svmcourse.problems import Homework, Student, make_sheet
from svmcourse.publish.sheets import _press
from svmcourse.publish.sheets._answers import _text, answer_table
from svmcourse.publish.sheets._html import sheet_html
from svmcourse.publish.sheets._mathml import mathml

from .test_folder import staged_by_git

SIGNS = r"<b>R&amp;D</b> $5$ 100% \(x\) #1 _a_ ~^{} --"
CLASS = [("Sam Lee", "007"), ("Sam Lee", "8"), ("Ada", "9")]
COVER = "--kinds", "cover", "--format", "md"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def set_for(students, *options):
    with open("class.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Name", "ID"), *students])
    return main(["sheet", "--roster", "class.csv", *options])


def contents(folder="homework"):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def table():
    with open("homework/keys/answers.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def seed():
    return json.loads(contents()["keys/homework.json"])["options"]["seed"]


def test_sheets_lie_apart_from_keys_and_only_the_record_holds_the_seed():
    assert set_for(CLASS, *COVER, "--format", "html,tex", "--due", "5 March") == 0
    sheets = contents("homework/students")
    assert len(sheets) == 9
    assert all(b"Due: 5 March" in text and b"Cover" in text for text in sheets.values())
    assert not any(b"theorem the count" in text for text in sheets.values())
    assert max(map(len, sheets.values())) < 20_000
    assert [n for n, text in contents().items() if seed().encode() in text] == [
        "keys/homework.json"
    ]
    assert sorted(filter(None, staged_by_git())) == ["class.csv", "homework/.gitignore"]


def test_the_table_holds_each_students_own_answers_and_marks():
    set_for(CLASS, *COVER)
    rows = table()
    assert [row["Identifier"] for row in rows[::4]] == ['="007"', "8", "9"]
    for first in range(0, 12, 4):
        parts = rows[first : first + 4]
        sheet = Path("homework/students", parts[0]["File"]).read_text()
        m = int(re.search(r"Take \$m = (\d+)", sheet)[1])
        assert parts[2]["Answer"] == f"Number separable on a line: {2 * m}"
        marks = [row["Marks"] for row in parts]
        assert re.findall(r"\*\((\d) marks?\)\*", sheet) == marks
        assert f"Total: {sum(map(int, marks))} marks" in sheet


def test_a_spreadsheet_takes_no_text_for_anything_else():
    kept = ["Ada", "Lee, Sam", "20271234", "abc123", "CBC70B65", "b: 1/2", '1"&A1&"']
    assert list(map(_text, kept)) == kept
    for formula in ("=1+1", "+1", "-A1", "@SUM(A1)"):
        assert _text(formula) == f"'{formula}"
    for value in ("007", "1234E567", "3-4", "1/2", "MAR1", "May 5", "TRUE", "123456789012"):
        assert _text(value) == f'="{value}"'


def test_every_kind_has_its_answers_and_formulae_in_french_too():
    (sheet,) = Homework(make_sheet(1), [Student("Zoé")], {}).sheets
    with speaking("fr"):
        lines = answer_table({"a.pdf": sheet}, ";").decode("utf-8-sig").splitlines()
        page = sheet_html(sheet, key=True, native=True)
    assert lines[0].startswith('"Étudiant";"Identifiant"')
    assert len(lines) == 1 + sum(len(problem.steps) for _, problem in sheet.problems)
    assert not re.search(r"Fraction|np\.|\[|\d\.\d{9}", "".join(lines))
    assert '" counter(page) " sur "' in page
    assert not re.search(r"[\\$]|<script", page)


def test_simple_formulae_are_text_and_the_others_mathml():
    simple = [r"\left(-1, 2\right)", "h", "R", "x_i", "y_2"]
    assert list(map(mathml, simple)) == ["(−1, 2)", "ℎ", "𝑅", "𝑥<sub>𝑖</sub>", "𝑦<sub>2</sub>"]
    assert "<mfrac>" in mathml(r"\frac{1}{2}")


def test_the_seed_makes_it_again_in_any_order():
    set_for(CLASS, *COVER)
    set_for(CLASS[::-1], *COVER, "--seed", seed(), "--out", "again")
    assert contents("again/students") == contents("homework/students")


def test_an_update_follows_the_roster_and_keeps_the_rest(capsys):
    set_for(CLASS, *COVER, "--due", "5 March", "--title", "Week 3")
    before = contents("homework/students")
    assert set_for([("Bo", "1"), *CLASS[:2]], "--update", "--format", "tex") == 0
    assert 'Removed "Ada-9-' in capsys.readouterr().out
    after = contents("homework/students")
    assert len(after) == 6
    assert all(after[name] == text for name, text in before.items() if "Sam" in name)
    assert all(b"Week 3" in text and b"5 March" in text for text in after.values())
    assert not [name for name in contents() if "Ada" in name]


def test_two_homeworks_never_mix_and_marks_are_not_lost(capsys):
    set_for(CLASS, *COVER)
    with open("homework/keys/answers.csv", "ab") as file:
        file.write(b"my marks")
    before = contents()
    for options, message in [
        ([*COVER, "--force"], "holds another homework"),
        (["--update", "--kinds", "roc"], "holds another homework"),
        (["--update"], "answers.csv, which you made or edited"),
        (["--update", "--out", "other"], "no homework to update"),
        ([*COVER, "--name", "a"], "Leave out --name"),
    ]:
        assert set_for(CLASS, *options) == 1
        assert message in capsys.readouterr().err
        assert contents() == before
    Path("homework/keys/homework.json").write_text("[]")
    assert set_for(CLASS, "--update") == 1
    assert "is damaged" in capsys.readouterr().err
    shutil.rmtree("homework/keys")
    assert set_for(CLASS, *COVER, "--force") == 1
    assert "holds other work" in capsys.readouterr().err


def test_a_stray_file_among_the_sheets_is_pointed_out(capsys):
    set_for(CLASS, *COVER)
    Path("homework/students/notes.txt").touch()
    assert set_for(CLASS, "--update") == 0
    assert 'also holds "notes.txt"' in capsys.readouterr().err


def test_ctrl_c_or_a_missing_browser_leaves_nothing(monkeypatch):
    monkeypatch.setenv("SVMCOURSE_BROWSER", "no-such-browser")
    assert set_for(CLASS, *COVER, "--format", "pdf") == 1

    def interrupt(self, sheet):
        if sheet.student.name == "Ada":
            raise KeyboardInterrupt

    monkeypatch.setattr(Homework, "verify", interrupt)
    assert set_for(CLASS, *COVER) == 130
    assert [path.name for path in Path().iterdir()] == ["class.csv"]


def test_any_name_is_a_safe_file_name_and_stays_text():
    names = [SIGNS, "../../x", "CON", "C:\\a", "Sam", "SAM", "Sam", "张" * 300]
    assert set_for([(name, "") for name in names], *COVER, "--format", "html") == 0
    files = [row["File"] for row in table()[::4]]
    assert len({file.casefold() for file in files}) == len(names)
    assert all(re.fullmatch(r"\w[\w-]*-\w{8}\.html", f) and len(f.encode()) < 99 for f in files)
    first = Path("homework/students", files[0])
    assert f"Name: {escape(SIGNS)}" in first.read_text(encoding="utf-8")
    source = first.with_suffix(".md").read_text(encoding="utf-8")
    page = BeautifulSoup(pypandoc.convert_text(source, "html", "gfm", ["--wrap=none"]), "lxml")
    assert f"Name: {SIGNS}" in page.get_text()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")
def test_pdflatex_sets_any_name_or_the_command_warns(capsys):
    set_for([(f"{SIGNS} Łő ễ ệ", "张ư")], "--kinds", "cover", "--format", "tex")
    assert 'lacks characters of "Identifier: 张ư", and' in capsys.readouterr().err
    (source,) = Path("homework/students").iterdir()
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-jobname=a", source]
    subprocess.run(command, check=True, capture_output=True)
    text = "".join(PdfReader("a.pdf").pages[0].extract_text().split())
    assert "".join(f"Name: {SIGNS} Łő".split()) in text
    assert "[U+5F20]u" in text


@pytest.mark.usefixtures("browser")
@pytest.mark.parametrize("has_maths_font", [True, False])
def test_a_pdf_bears_its_students_name_or_the_command_warns(capsys, monkeypatch, has_maths_font):
    students = [("Łukasz <b> $x$", "007"), ("A\U0010fffd", "8")][: 1 + has_maths_font]
    if not has_maths_font:
        page = _press.render("sheets/press.html")
        plain = page.replace("</style>", "math { font-family: Times; }</style>")
        monkeypatch.setattr(_press, "render", lambda _: plain)
    assert set_for(students, "--kinds", "cover", "--format", "pdf") == 0
    said = capsys.readouterr().err
    assert ('empty boxes in "Name: A\U0010fffd", as' in said) == has_maths_font
    assert ("no font for mathematics" in said) != has_maths_font
    assert len(contents("homework/students")) == len(students)
    file = table()[0]["File"]
    for path, is_key in ((f"students/{file}", False), (f"keys/{file[:-4]}-key.pdf", True)):
        text = "".join(PdfReader(f"homework/{path}").pages[0].extract_text().split())
        assert "Name:Łukasz<b>$x$Identifier:007" in text
        assert f"Sheet{file[-12:-4]},page1of1" in text
        assert ("theoremthecount" in text) == is_key
