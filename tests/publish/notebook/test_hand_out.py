"""`svmcourse notebooks` on a lecturer's own notebooks, with their checkers and quizzes."""

import re
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from PIL import Image

from svmcourse._utils.words import VARIABLE
from svmcourse.cli import main
from svmcourse.exercises import _session, check, progress, quiz
from svmcourse.exercises.lab import Lab
from svmcourse.publish._output import files_in
from svmcourse.publish._packing import originals
from svmcourse.publish.notebook.cache import entry_for
from svmcourse.publish.notebook.execute import executed
from svmcourse.publish.remarks import report

from ..sample import ROOT, code, markdown, write_course, write_notebook

PAGE = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
IMPORT = "from svmcourse.exercises import check, open_lab, progress, quiz"
CHECKERS = "from svmcourse.exercises import ValueExercise\nEXERCISES = {{'a': ValueExercise({})}}\n"
QUIZ = '[[question]]\nprompt = "Q?"\nright = ["1", "yes"]\nwrong = [["2", "no"]]\n'
PICTURE = 'picture = "img/p.png"\nalt = "A square"\n'
ASK = code("check('a', ...)", "exercise")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.setattr(_session, "_now", _session._Session())
    monkeypatch.setenv(VARIABLE, "en")
    monkeypatch.setenv("SVMCOURSE_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "teaching" / "labs").mkdir(parents=True)
    monkeypatch.chdir(folder)
    report()
    return folder


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def lab(name, *cells, answer=1):
    write({f"{name}.checks.py": CHECKERS.format(answer)})
    return str(write_notebook(Path(f"{name}.ipynb"), code(IMPORT), *cells))


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Move the students' folder away, and run there the code of a copy in a new session."""

    def study(name, out="out"):
        if not (home := tmp_path / "home").exists():
            shutil.move(out, home)
        monkeypatch.chdir(home)
        monkeypatch.setattr(_session, "_now", _session._Session())
        names = {}
        for cell in nbformat.read(f"{name}.ipynb", 4).cells:
            exec(cell.source if cell.cell_type == "code" else "", names)
        return names

    return study


def follow_the_page(stem):
    """Write the files and the cells that docs/authoring.md shows."""
    cells = [markdown("# 20. My chapter")]
    for head, block in re.findall(r"^```\w+\n# ([^\n]+)\n(.*?)^```", PAGE, re.M | re.S):
        if head.startswith("my-lab."):
            write({head.replace("my-lab", stem): block})
        elif head.startswith("Cell "):
            source = block.replace("my-lab", Path(stem).name)
            cells.append(code(source, *re.findall(r"tag (\w+)", head)))
    return write_notebook(Path(f"{stem}.ipynb"), *cells)


def command(ending):
    return shlex.split(re.search(rf"^svmcourse (notebooks .*{ending})$", PAGE, re.M)[1])


def test_a_lecturer_follows_the_page_to_a_lab(study, capsys):
    *_, shown, _ = executed(follow_the_page("my-lab")).cells
    assert shown.outputs[0].data["text/plain"].startswith("2 of 3 correct")
    assert main(command("ipynb")) == 0
    said = capsys.readouterr()
    assert "can recover their solutions" in said.out and "warning" not in said.err
    assert files_in(Path("students")) == ["my-lab.ipynb", "my-lab.svmlab"]
    handed_out = "".join(path.read_text("utf-8") for path in Path("students").iterdir())
    assert not re.search(r"bit_length|n // 2|3\*\*2|half of|doubles|assert", handed_out)
    study("my-lab", "students")
    assert repr(progress()).startswith("0 of 3 correct")
    assert "half of the width" in check("width", 0.2).message
    assert check("width", 0.4) and check("halvings", lambda n: len(bin(n)) - 3)
    assert progress().complete


def test_a_lecturer_follows_the_page_to_a_chapter(here, study):
    write_course(here)
    entry = re.search(r"```yaml\n(- file: .*\n)", PAGE)[1]
    write({"_toc.yml": f"format: jb-book\nroot: index\nchapters:\n- glob: chapters/0*\n{entry}"})
    follow_the_page("chapters/20-mine")
    assert main(command("20")) == 0
    study("20-mine", "students")
    assert check("width", 0.4) and "twice as far" in quiz(20).questions[0]["prompt"]


def test_labs_of_any_name_go_together_with_chapters(study):
    first, second = lab("week 1/TP n°1.2 été", ASK), lab("week 1/it's", ASK, answer=2)
    assert main(["notebooks", "out", first, "7", second.removesuffix(".ipynb")]) == 0
    copies = [name for name in files_in(Path("out")) if not name.startswith("solutions/07-")]
    assert len(copies) == 5 and "07-duality.ipynb" in copies
    study("TP n°1.2 été")
    assert check("a", 1)
    study("it's")
    assert check("a", 2)


def test_an_edited_checker_of_our_chapter_reaches_students_and_colab(here, monkeypatch):
    write_course(here)
    write({"_config.yml": "repository:\n  url: https://github.com/O/N\n"})
    write_notebook(Path("chapters/06-hard-margin.ipynb"), code(f"{IMPORT}\ncheck('06-a', ...)"))
    write({"chapters/06-hard-margin.checks.py": CHECKERS.format(5).replace("'a'", "'06-a'")})
    assert main(["notebooks", "site", "6", lab("mine", ASK)]) == 0
    assert "urlretrieve" not in Path("site/mine.ipynb").read_text(), "the site lacks a lab's files"
    _, *cells = nbformat.read("site/06-hard-margin.ipynb", 4).cells
    monkeypatch.setattr(
        "urllib.request.urlretrieve",
        lambda address, name: shutil.copy(here / "site" / address.rpartition("/")[2], name),
    )
    monkeypatch.chdir("..")
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), {})
    assert check("06-a", 5)


def test_a_copy_of_our_chapter_with_checkers_of_its_own_is_not_taken_for_ours(here):
    ours = originals()["chapters/06-hard-margin.ipynb"].code
    assert "06-hard-margin.quiz.png" in entry_for(here / "mine.ipynb", ours).content
    write({"mine.checks.py": CHECKERS.format(1)})
    assert entry_for(here / "mine.ipynb", ours) is None


def test_checkers_use_the_files_that_students_get_and_lose_their_comments():
    for week, number in (("one", 3), ("two", 4)):
        write({f"{week}/tools.py": f"N = {number}", "data/v.txt": "10"})
        lab(f"{week}/lab", code("import tools\nopen('../data/v.txt').close()", "hide-input"), ASK)
        answer = "tools.N + int(Path('../data/v.txt').read_text())"
        opening = f"import tools  # PRIVATE\nfrom pathlib import Path\nassert tools.N == {number}\n"
        write({f"{week}/lab.checks.py": opening + CHECKERS.format(answer)})
        assert main(["notebooks", f"out-{week}", f"{week}/lab.ipynb"]) == 0
    assert files_in(Path("out-two")) == ["data/v.txt", "lab.ipynb", "lab.svmlab", "tools.py"]
    source = Lab.at("out-two/lab").source()
    assert "Path('data/v.txt')" in source and "PRIVATE" not in source


@pytest.mark.parametrize(
    ("file", "call", "others"),
    [
        ("lab.quiz.toml", "quiz()", []),
        ("lab.quiz.toml", "quiz('lab.quiz.toml')", []),
        ("lab.quiz.toml", "quiz('./lab.quiz.toml')", []),
        ("more.toml", "quiz('more.toml')", ["more.toml"]),
    ],
)
def test_a_quiz_keeps_its_picture(study, capsys, file, call, others):
    write({file: QUIZ + PICTURE, "img/unused.txt": ""})
    Image.new("RGB", (4, 4)).save("img/p.png")
    assert main(["notebooks", "out", lab("lab", ASK, code(f"shown = {call}"))]) == 0
    assert [name for name in files_in(Path("out")) if name.endswith(".toml")] == others
    assert ("students can read the answers" in capsys.readouterr().err) == bool(others)
    assert study("lab")["shown"].questions[0]["picture"].startswith("data:image/png")


@pytest.mark.parametrize(
    "opening",
    [
        "import svmcourse.exercises as ex\nex.check",
        "from svmcourse.exercises import *\ncheck",
        "from svmcourse import exercises\nexercises.check",
        "if True:\n    from svmcourse.exercises import check as c\nc",
    ],
)
def test_check_is_known_however_it_is_imported(study, opening):
    write({"lab.checks.py": CHECKERS.format(1)})
    for name, status in (("b", 1), ("a", 0)):
        write_notebook(Path("lab.ipynb"), code(f"{opening}(answer=1, name={name!r})"))
        assert main(["notebooks", "out", "lab.ipynb"]) == status
    study("lab")
    assert progress().complete


def test_an_authors_own_function_called_check_is_left_alone():
    write_notebook(Path("lab.ipynb"), code("def check(name): ...\ncheck('a')"))
    assert main(["notebooks", "out", "lab.ipynb"]) == 0


@pytest.mark.parametrize(
    ("cell", "files", "message"),
    [
        ("check('aa', 1)", {}, r"lab\.ipynb, cell 2: .* named 'aa'\. Did you mean 'a'"),
        ("", {"lab.checks.py": "\nEXERCISES = {"}, r"lab\.checks\.py, line 2: SyntaxError.*Mend"),
        ("", {"lab.checks.py": "\n\nValue(1)"}, r"lab\.checks\.py, line 3: NameError"),
        ("", {"lab.checks.py": "import key", "key.py": ""}, "uses key.py, which students do not"),
        ("quiz()", {}, r"cell 2 shows a quiz, but there is no lab\.quiz\.toml"),
        ("quiz('q.toml')", {}, r"cell 2: there is no quiz file q\.toml"),
        ("quiz(20)", {"lab.quiz.toml": QUIZ}, r"cell 2: There is no quiz named '20'.*write quiz"),
        ("quiz()", {"lab.quiz.toml": QUIZ + PICTURE}, r"lab\.quiz\.toml.*p\.png"),
        ("open_lab('old')", {}, r"cell 2 opens the lab 'old', but there is no old\.checks\.py"),
        ("open_lab('../lab')", {}, r'cell 2: .* Write open_lab\("lab"\)'),
    ],
)
def test_a_mistake_stops_the_copy(capsys, cell, files, message):
    name = lab("lab", code(cell))
    write(files)
    assert main(["notebooks", "out", name]) == 1
    assert re.search(message, capsys.readouterr().err) and not Path("out").exists()


@pytest.mark.parametrize(
    ("checker", "message"),
    [
        ("ValueExercise(1, mistakes=(2, 'Twice.'))", "line 2: .* mistakes is a list of pairs"),
        ("ValueExercise(1, mistakes=[('Twice.', 2)])", "line 2: .* mistakes is a list of pairs"),
        ("ValueExercise(1, off_limits='scipy')", r"line 2: .* as in \['scipy'\]"),
        ("ValueExercise(abs)", "checker 'a': it rejects its own solution.*FunctionExercise"),
        ("JudgedExercise(2, judge=lambda x: x == 2)", "checker 'a': .* with True.* returns None"),
        ("LoopExercise(abs, cases=[(1,)])", "line 2: .* cases is a function"),
        ("FunctionExercise(abs, cases=lambda: [1])", "checker 'a': .* list of their arguments"),
        ("FunctionExercise(abs, cases=list)", "checker 'a': there are no cases"),
        ("FunctionExercise(lambda: np.pi, cases=lambda: [()])", "line 2: NameError"),
        ("FunctionExercise(int, cases=lambda: [()], mistakes=[(abs, '')])", "checker 'a': abs"),
    ],
)
def test_a_checker_that_would_fail_a_student_stops_the_copy(capsys, checker, message):
    name = lab("lab", ASK)
    write({"lab.checks.py": f"from svmcourse.exercises import *\nEXERCISES = {{'a': {checker}}}"})
    assert main(["notebooks", "out", name]) == 1
    assert re.search(rf"lab\.checks\.py, {message}", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("cells", "files", "message"),
    [
        ([code("check('a', 1)", "solution")], {}, "has 'a', which progress() counts"),
        ([ASK, code("check('a', 1)")], {}, "cell 3 checks 'a' again"),
        ([ASK, markdown("> **Corrigé.** 1")], {}, "cell 3 opens like a solution"),
        ([ASK, code("# Solution\nx = 1")], {}, "cell 3 opens like a solution"),
        ([ASK], {"lab.quiz.toml": QUIZ}, "students do not get lab.quiz.toml"),
        ([ASK, code("%run lab.checks.py")], {}, "uses lab.checks.py, which holds solutions"),
        (
            [ASK, code("quiz(20)")],
            {"_toc.yml": "root: lab", "chapters/20-mine.quiz.toml": QUIZ},
            "cell 3 uses your 20-mine.quiz.toml",
        ),
    ],
)
def test_what_is_doubtful_is_named(capsys, cells, files, message):
    write(files)
    assert main(["notebooks", "out", lab("lab", *cells)]) == 0
    assert message in capsys.readouterr().err
    assert (
        files_in(Path("out")) == ["lab.ipynb", "lab.svmlab"] and not Lab.at("out/lab").questions()
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([".", "lab.ipynb"], "holds lab.ipynb itself"),
        (["../link", "lab.ipynb"], "holds lab.ipynb itself"),
        ([".", "../lab.ipynb"], "holds lab.ipynb itself"),
        (["lab.ipynb"], "Name the folder first"),
        (["out", "lab.checks.py"], "is not a notebook"),
        (["out", "lap.ipynb"], 'Did you mean "lab.ipynb"'),
        (["out", "mine/06-hard-margin.ipynb"], "There is no notebook"),
    ],
)
def test_a_wrong_command_replaces_nothing(here, capsys, arguments, message):
    source = Path(lab("lab", ASK, code("check('a', 1)", "solution")))
    before = source.read_bytes()
    Path("../link").symlink_to(here)
    Path("../lab.ipynb").symlink_to(here / source)
    assert main(["notebooks", *arguments, "--force"]) == 1
    assert message in capsys.readouterr().err and source.read_bytes() == before


@pytest.mark.parametrize("teller", ["option", "metadata", "course"])
def test_a_copy_knows_its_language(here, study, teller):
    notebook = nbformat.read(name := lab("course/lab", ASK), 4)
    notebook.metadata["svmcourse"] = {"lang": "fr"} if teller == "metadata" else {}
    nbformat.write(notebook, name)
    if teller == "course":
        write({"course/_toc.yml": "root: lab", "course/_config.yml": "lang: fr"})
        Path("course/chapters").mkdir()
    assert main(["notebooks", "out", name, *["--lang", "fr"] * (teller == "option")]) == 0
    study("lab")
    assert repr(check("a", 2)).startswith("✗ Pas encore")
