"""Every kind of problem, marked from its files as Moodle and Canvas would mark it."""

import base64
import re
from fractions import Fraction

import numpy as np
import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.problems import different, kinds_of, make_sheet
from svmcourse.problems._sheet import variants
from svmcourse.publish.platforms._moodle import moodle_xml
from svmcourse.publish.platforms._problems import problem_pool
from svmcourse.publish.platforms._qti import qti_zip

from .importers import Package, moodle, words

KINDS = {kind.name: kind for kind in kinds_of(1)}
each_kind = pytest.mark.parametrize("name", KINDS)


@pytest.fixture(scope="module")
def problems():
    return {name: next(variants(kind, 7)) for name, kind in KINDS.items()}


@pytest.fixture(scope="module")
def pools(problems):
    return [problem_pool(KINDS[name], [problem], 0) for name, problem in problems.items()]


@pytest.fixture(scope="module")
def in_moodle(pools):
    return moodle(moodle_xml("Homework", pools, "Seed 7"))


@pytest.fixture(scope="module")
def in_canvas(pools):
    return Package(qti_zip("Homework", pools, "Seed 7"))


def flat(answer):
    is_nested = isinstance(answer, list | tuple)
    return [entry for part in answer for entry in flat(part)] if is_nested else [answer]


def typed(value):
    """As a student is told to type it."""
    return str(value) if isinstance(value, str | int) else f"{float(value):.3g}"


def decimal(value):
    return np.format_float_positional(float(typed(value)), trim="-")


@each_kind
def test_moodle_gives_each_step_its_marks_and_each_mistake_its_feedback(name, problems, in_moodle):
    question, steps = in_moodle[f"{name} 1"], problems[name].steps
    gaps, total = iter(question.gaps), sum(step.marks for step in steps)
    assert question.category == ["Homework", "Problems", f"{name} ({total} marks)"]
    for step in steps:
        rights = flat(step.result.solution)
        own = [next(gaps) for _ in rights]
        earned = sum(g.weight * g.mark(typed(v))[0] for g, v in zip(own, rights, strict=True))
        assert earned / sum(gap.weight for gap in question.gaps) == step.marks / total
        for wrong, message in step.result.mistakes:
            triples = zip(own, flat(wrong), rights, strict=True)
            marked = [
                g.mark(w if isinstance(w, str) else float(w)) for g, w, r in triples if w != r
            ]
            assert (0, message) in marked and not any(share for share, _ in marked)
    assert next(gaps, None) is None


@each_kind
def test_canvas_takes_fractions_and_decimals_and_lists_the_mistakes(name, problems, in_canvas):
    item, steps = in_canvas.items[f"{name} 1"], problems[name].steps
    rights = flat([step.result.solution for step in steps])
    exact = [decimal(v) if isinstance(v, float) else str(v) for v in rights]
    rounded = [str(v) if isinstance(v, str | int) else decimal(v) for v in rights]
    padded = [
        f"{v}.00" if isinstance(v, int) else one for v, one in zip(rights, exact, strict=True)
    ]
    for answers in (exact, rounded, padded, [one.replace(".", ",") for one in rounded]):
        assert all(item.blanks_right(answers))
    wrong = ["maybe" if isinstance(v, str) else decimal(1.02 * v + 0.01) for v in rights]
    assert not any(
        is_right
        for is_right, typo, v in zip(item.blanks_right(wrong), wrong, rights, strict=True)
        if isinstance(v, str) or abs(float(typo) - v) > 0.005 * abs(v) + 5e-4
    )
    listed = words(item.feedback["general_incorrect_fb"])
    assert all(message in listed for step in steps for _, message in step.result.mistakes)
    assert item.kind == "fill_in_multiple_blanks_question"
    assert item.points == sum(step.marks for step in steps)


def test_every_word_of_a_problem_is_asked_and_its_key_is_only_feedback(problems, in_moodle):
    for name, problem in problems.items():
        question = in_moodle[f"{name} 1"]
        asked, key = (
            re.sub(r"\\[()]", "$", words(markup))
            for markup in (question.text, question.element.findtext("generalfeedback/text"))
        )
        assert "Write any proof or explanation on paper" in asked
        for step in problem.steps:
            assert step.question in asked
            for block in step.answer:
                if isinstance(block, str) and not block.startswith("$$"):
                    assert block in key and block not in asked


def test_canvas_shows_a_mistaken_vector_whole(problems, in_canvas):
    residuals = problems["tube"].steps[0].result.solution[0]
    shown = ", ".join(str(-r) if r else "·" for r in residuals)
    listed = words(in_canvas.items["tube 1"].feedback["general_incorrect_fb"])
    assert f"({shown})That is f(xᵢ) − yᵢ." in listed


def test_the_picture_of_a_key_is_in_each_file(in_moodle, in_canvas):
    feedback = in_moodle["hard-margin 1"].element.find("generalfeedback")
    file = feedback.find("file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in feedback.findtext("text")
    address = re.search(
        r"FILEBASE%24/(.*?)\"", in_canvas.items["hard-margin 1"].feedback["general_fb"]
    )
    assert in_canvas.files[address[1]] == base64.b64decode(file.text)
    assert in_canvas.files[address[1]].startswith(b"\x89PNG")


def test_each_student_draws_one_variant_and_never_the_essay_in_its_place():
    pools = [problem_pool(KINDS["cover"], different(KINDS["cover"], 1, 3), 4)]
    questions, package = moodle(moodle_xml("T", pools, "")), Package(qti_zip("T", pools, ""))
    assert [(q.kind, q.category[2:]) for q in questions.values()] == [
        *[("cloze", ["cover (9 marks)"])] * 3,
        ("essay", []),
    ]
    assert len({question.text for question in questions.values()}) == 4
    group = package.groups["cover"]
    assert [one.get("title") for one in group.iterfind("{*}item")] == list(questions)[:3]
    assert group.findtext(".//{*}selection_number") == "1"
    assert group.findtext(".//{*}points_per_item") == "9"
    assert (package.items["cover"].kind, package.items["cover"].points) == ("essay_question", 4)
    assert Fraction(package.settings.findtext("{*}points_possible")) == 13


def test_the_first_variant_is_the_problem_of_the_sheet():
    ((kind, problem),) = make_sheet(3, kinds=["roc"]).problems
    assert different(kind, 3, 1)[0].setting == problem.setting


def test_a_kind_that_runs_out_says_so(problems):
    few = KINDS["roc"]._replace(
        draw=lambda rng: rng.choice([None, problems["roc"], problems["cover"]])
    )
    with pytest.raises(CourseError, match="roc gave only 2 different problems, not 3"):
        different(few, 1, 3)
