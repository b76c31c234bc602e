"""``svmcourse export``, on a chapter of ours and on a lecturer's own files."""

import io
import subprocess
from contextlib import chdir, redirect_stderr
from pathlib import Path

import nbformat
import PIL.Image
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmcourse._utils.words import speaking
from svmcourse.cli import main
from svmcourse.exercises import read_questions
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.platforms._lessons import exercise_pool, quiz_pool
from svmcourse.publish.platforms._moodle import moodle_xml

from .importers import Package, moodle, words

CHAPTERS = Path(__file__).parents[3] / "chapters"
AWKWARD = 'a} b# c~ d/ e" f\\} <b>&amp; {1:NUMERICAL:=7} \\(x\\) ends in \\'
TITLE = "/Week 3 <b>&amp; A/B"
CHECKS = f"""
from svmcourse.exercises import FunctionExercise, ValueExercise
AWKWARD = {AWKWARD!r}
WRONG = {{"w": [0.0, 4.0], "word": "=c", "is": False, "set": {{3}}, "end": 1.0}}
EXERCISES = {{
    "pair": ValueExercise(
        {{"w": [0.0, -2.5], "word": "a#}}*&b", "is": True, "set": {{3, 10}}, "end": float("inf")}},
        mistakes=[(WRONG, AWKWARD)],
        labels=[AWKWARD, "Word", "Is it", "Set", "End"],
        hint="Think.", hints=["First <i>.", "Second."], points=5,
    ),
    "tiny": ValueExercise(3.21e-6, mistakes=[(1e-3, "Too large.")], rtol=1e-4, points=2),
    "code": FunctionExercise(abs, cases=lambda: [(1,)]),
}}
"""
QUIZ = r"""
[[question]]
prompt = 'Is <b> bold, in `a<b`, for $5 and $x<1$?'
picture = "dot.png"
alt = 'A "dot"'
right = ["True", "Yes: $x^2$."]
wrong = [["False", "```{.python .run}\nopen('ran', 'w')\n``` ![](secret.png)"]]

[[question]]
prompt = "Which?"
right = [["a", "A."], ["b", "B."], ["c", "C."]]
wrong = [["d", "D."], ["e", "E."]]

[[question]]
prompt = "Which?"
number = ["2/3", "Two thirds."]
wrong = [["0.67", "Too rough."], [0, "Not nothing."]]
tolerance = 0.001
"""


def tagged(cell, tag):
    cell.metadata["tags"] = [tag]
    return cell


def export(folder, *arguments):
    """The exit status, the messages, and the files in each format."""
    with chdir(folder), redirect_stderr(io.StringIO()) as said:
        status = main(["export", *arguments])
    found = (sorted(folder.glob(f"questions/*{end}")) for end in ("-moodle.xml", "-qti.zip"))
    return status, said.getvalue(), *found


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    cells = [
        new_markdown_cell("# My lab\n\nAn opening.\n\n> **Example 1.1.** Take $x = 4$."),
        new_code_cell('from svmcourse.exercises import check, open_lab\nopen_lab("mine")'),
        new_markdown_cell("Aside.\n\n## Pair\n\nSee Example 1.1 and [this](a.md). ![dot](dot.png)"),
        new_code_cell("given = 12"),
        tagged(new_code_cell('check("pair", ...)'), "exercise"),
        tagged(new_markdown_cell("It is the *worked* one."), "solution"),
        new_markdown_cell("Aside.\n\n> **Exercise 1.2.** How small?"),
        tagged(new_code_cell('check("tiny", ...)\ncheck("code", ...)'), "exercise"),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "mine.ipynb")
    (folder / "mine.checks.py").write_text(CHECKS, encoding="utf-8")
    (folder / "mine.quiz.toml").write_text(QUIZ, encoding="utf-8")
    PIL.Image.new("RGB", (2, 2)).save(folder / "dot.png")
    return folder


@pytest.fixture(scope="module")
def own(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("text2qti.config.Config._config_path", folder / "config")
        done = export(folder, "mine.checks.py", "--format", "all", "--title", TITLE)
    status, said, (xml,), (archive,) = done
    assert status == 0
    return said, moodle(xml.read_bytes()), Package(archive.read_bytes())


def test_an_exercise_carries_its_words_its_box_and_its_solution(own):
    pair, tiny = own[1]["pair"], own[1]["tiny"]
    asked = words(pair.text)
    assert all(one in asked for one in ("Pair", r"Take \(x = 4\).", "given = 12", "From “My lab”"))
    assert "Aside" not in asked + tiny.text and "worked" not in asked and "href" not in pair.text
    assert pair.element.findtext("generalfeedback/text") == "<p>It is the <em>worked</em> one.</p>"
    assert pair.element.find("questiontext/file").get("name") in pair.text
    assert [words(h.text) for h in pair.element.iterfind("hint/text")] == ["First <i>.", "Second."]
    assert "Left out, since it takes Python to check its answer: code." in own[0]


def test_every_kind_of_value_is_marked_in_moodle_and_text_stays_text(own):
    pair = own[1]["pair"]
    assert pair.category == [TITLE, "Exercises", "mine"]
    assert AWKWARD in words(pair.text) and r"\(x\)" not in pair.text
    assert [gap.weight for gap in pair.gaps] == [1, 1, 2, 2, 2, 2]

    def marked(*typed):
        return [gap.mark(one) for gap, one in zip(pair.gaps, typed, strict=True)]

    assert marked("0", "-2.51", "A#}*&B", "True", "3,10", "inf") == [(1, "")] * 6
    assert marked("0", "4", "=c", "False", "3", "1.0") == [(1, ""), *[(0, AWKWARD)] * 5]
    assert pair.gaps[1].mark("-2.55")[1].startswith("Your answer is within 3%")
    for gap, typed in ((pair.gaps[1], "77"), (pair.gaps[2], "a#}x&b")):
        assert gap.mark(typed) == (0, "The checker cannot name the cause. General advice: Think.")


def test_a_lone_number_is_a_numerical_question_with_its_tolerance(own):
    (gap,) = own[1]["tiny"].gaps
    assert (gap.kind, gap.weight) == ("numerical", 2)
    assert [gap.mark(x)[0] for x in (3.2103e-6, 3.2104e-6)] == [1, 0]
    assert gap.mark(1e-3) == (0, "Too large.")
    item = own[2].items["tiny"]
    assert "multiplied by 10000." in item.text
    assert item.accepts(0.0321) and not item.accepts(0.0322)


def test_canvas_asks_for_each_field_and_explains_where_it_can(own):
    items = [item for name, item in own[2].items.items() if name.startswith("pair")]
    region, zero, second, word, boolean, numbers, end = items
    assert region.kind == "text_only_question" and "FILEBASE" in region.text
    assert [item.points for item in items] == [0, 0.5, 0.5, 1, 1, 1, 1]
    assert zero.accepts(0) and not zero.accepts(0.0001)
    assert second.accepts(-2.51) and not second.accepts(-2.52)
    wrong = words(second.feedback["general_incorrect_fb"])
    assert f".4{AWKWARD}" in wrong and wrong.endswith("Think.First <i>.Second.")
    assert word.right == ["a#}*&b"] and "3, 10" in numbers.right and "inf" in end.right
    assert boolean.options["response1"][boolean.right[0]] == "True"
    assert [item for item in items if "general_fb" in item.feedback] == [end]
    assert own[2].root[0].get("title") == TITLE


def test_each_kind_of_quiz_question_in_moodle(own):
    one, several, number = (own[1][f"mine {n}"] for n in (1, 2, 3))
    assert r"Is <b> bold, in a<b, for $5 and \(x<1\)?" in words(one.text)
    assert one.element.findtext("single") == "true" and 'alt="A &quot;dot&quot;"' in one.text
    assert one.gaps[0].mark("True") == (1, r"Yes: \(x^2\).") and not one.gaps[0].mark("False")[0]
    shares = [several.gaps[0].mark(letter)[0] for letter in "abcde"]
    assert shares == pytest.approx([1 / 3] * 3 + [-1 / 2] * 2)
    assert several.element.findtext("single") == "false"
    assert [number.gaps[0].mark(x) for x in (0.667, 0.67, 0, 5)] == [
        (1, "Two thirds."),
        (0, "Too rough."),
        (0, "Not nothing."),
        (0, ""),
    ]


def test_each_kind_of_quiz_question_in_canvas(own, folder):
    one, several, number = (own[2].items[f"mine {n}"] for n in (1, 2, 3))
    assert 'data-equation-content="x&lt;1"' in one.text
    assert sorted(several.options["response1"][name] for name in several.right) == [*"abc"]
    reasons = {
        text: several.feedback[f"{n}_fb"] for n, text in several.options["response1"].items()
    }
    assert reasons == {letter: f"{letter.upper()}." for letter in "abcde"}
    assert number.accepts(0.667) and not number.accepts(0.67)
    assert "0.67Too rough." in words(number.feedback["general_incorrect_fb"])
    assert any("![](secret.png)" in feedback for feedback in one.feedback.values())
    assert not (folder / "ran").exists() and not (folder / "config").exists()


def test_many_right_options_get_grades_that_moodle_accepts(tmp_path):
    right = [[str(n), "Yes."] for n in range(13)]
    (quiz := tmp_path / "q.toml").write_text(f"[[question]]\nprompt = 'All?'\nright = {right}")
    (question,) = moodle(moodle_xml("T", [quiz_pool(quiz, None)], "")).values()
    assert sum(percent for *_, percent, _ in question.gaps[0].answers) == 100


def test_what_we_add_is_in_the_language_of_the_course(folder):
    with speaking("fr"):
        questions = moodle(moodle_xml("T", [quiz_pool(folder / "mine.quiz.toml", None)], ""))
    assert "Saisissez un nombre décimal" in questions["mine 3"].text


def test_a_chapter_gives_its_problems_exercises_and_quiz(tmp_path):
    status, said, (xml,), _ = export(tmp_path, "12", "--variants", "2")
    questions = moodle(xml.read_bytes())
    assert status == 0 and "kernel-or-not: 2 variant(s) of 10 mark(s)" in said
    assert list(questions)[:4] == [
        "kernel-or-not 1",
        "kernel-or-not 2",
        "12-kernel-or-not",
        "12-norm",
    ]
    assert questions["12-kernel-or-not"].gaps[0].mark("A, C, E")[0] == 1
    (quiz,) = CHAPTERS.glob("12-*.quiz.toml")
    exported = [one for one in questions.values() if one.category[1] == "Quizzes"]
    for source, question in zip(read_questions(quiz), exported, strict=True):
        rights = sum(percent > 0 for *_, percent, _ in question.gaps[0].answers)
        assert rights == sum(option["correct"] for option in source["options"])


def test_an_exercise_brings_its_data_from_another_chapter():
    pool = exercise_pool(read_source(CHAPTERS / "07-duality.ipynb"), {})
    with_data = [one.name for one in pool.questions if "x_6 = (-3, 1)" in one.setting]
    assert with_data == ["07-impostor", "07-price"]


def test_the_seed_is_long_and_the_files_are_safe(tmp_path):
    arguments = "--kinds", "cover", "--variants", "1", "--format", "all"
    _, said, (xml,), (archive,) = export(tmp_path, *arguments)
    seed = said.partition("Seed ")[2].partition(",")[0]
    assert len(seed) == 24 and "short seed" not in said
    assert xml.read_text(encoding="utf-8").count(seed) == 1
    assert f"<!-- Seed {seed}".encode() in Package(archive.read_bytes()).files["imsmanifest.xml"]
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    ignored = subprocess.check_output(["git", "check-ignore", xml, archive], cwd=tmp_path)
    assert len(ignored.splitlines()) == 2
    xml.write_text("mine")
    status, said, *_ = export(tmp_path, *arguments, "--seed", seed)
    assert status == 1 and "which you made or edited" in said and xml.read_text() == "mine"
    _, said, files, _ = export(tmp_path, *arguments, "--seed", "1")
    assert len(files) == 2 and "short seed" in said


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, "no.toml", "There is no file no.toml."),
        ({}, "--kinds covers", 'There is no kind "covers".'),
        ({}, "--kinds cover --only quizzes", "--kinds names problems"),
        ({"a.toml": "[[question]]\nprompt = 'x'"}, "a.toml", "Question 1 of "),
        ({"a.toml": ""}, "a.toml --only exercises", "there are no exercises to export"),
        ({"a.checks.py": ""}, "a.checks.py", "Put a.ipynb, which asks the questions, beside it."),
    ],
)
def test_a_mistake_gets_a_message_and_nothing_is_written(tmp_path, files, arguments, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    status, said, *_ = export(tmp_path, *arguments.split())
    assert status == 1 and message in said and not (tmp_path / "questions").exists()


def test_variants_of_fixed_questions_are_explained(folder, tmp_path):
    _, said, (xml,), _ = export(tmp_path, str(folder / "mine.quiz.toml"), "--variants", "5")
    assert "each is written once" in said and len(moodle(xml.read_bytes())) == 3
