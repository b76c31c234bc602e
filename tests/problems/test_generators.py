"""Every kind of problem verifies, and version 1 keeps its numbers and answers."""

import decimal
import hashlib
import json
import re
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import gcd
from pathlib import Path

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.problems._maths import combination, root, tex
from svmcourse.problems._sheet import GENERATORS, MOST_OF_A_KIND, make_sheet, variants
from svmcourse.problems._stream import Stream
from svmcourse.problems._verify import verify
from svmcourse.publish.sheets._markdown import Markdown

GOLDEN = Path(__file__).parent / "golden"
KINDS = GENERATORS[1]
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)


def text_of(problem):
    blocks = [*problem.setting, *(b for s in problem.steps for b in (s.question, *s.answer))]
    return Markdown().blocks(blocks)


def results(problem):
    return {what: value for what, value, _ in problem.checks()}


def direction(problem):
    """A perceptron's final w, in lowest terms."""
    w = results(problem)["w"]
    return tex([entry // gcd(*w) for entry in w])


def foot(problem):
    """The point of a convex hull that part (c) of a hard-margin problem asks for."""
    return re.search(r"The foot is \$z = (.*?) =", problem.steps[2].answer[0])[1]


def spelt_out(text, problem=None):
    """The text, with what a question leaves out, as an earlier part's answer, put back."""
    text = re.sub(
        r"Let \$u\$ be the final \$w\$( over the greatest common divisor of its entries)?\.",
        lambda _: f"The vector $u = {direction(problem)}$ also separates the sample.",
        text,
    )
    text = re.sub(
        r"the point \$x\$ of part \(c\) that is not in the sample",
        lambda _: f"$x = {foot(problem)}$",
        text,
    )
    return text.replace("and prove that no other does as well", "and that maximum")


def drawn(name, seeds):
    (kind,) = (kind for kind in KINDS if kind.name == name)
    return [next(variants(kind, seed)) for seed in seeds]


def mathematics(text):
    """Every formula, number and verdict of a text, in order, without the words between them."""
    verdicts = r"\b(?:Yes|No)\.|(?:Not a|A) kernel\.|would (?:not )?change|clipped|no clipping"
    text = re.sub(r"\\text\{[^}]*\}", "", text)
    return " ".join(re.findall(rf"\$\$.*?\$\$|\$.*?\$|\d+|{verdicts}", text, re.DOTALL))


def digest(kind, part=str):
    """Thirty seeds of a kind, and the first problems of one seed."""
    problems = [next(variants(kind, seed)) for seed in range(30)]
    problems += islice(variants(kind, -(10**20)), MOST_OF_A_KIND)
    text = "".join(spelt_out(text_of(problem), problem) for problem in problems)
    return hashlib.sha256(part(text).encode()).hexdigest()


@each_kind
def test_every_key_verifies_and_is_well_formed(kind):
    problems = [next(variants(kind, seed)) for seed in range(100, 140)]
    texts = set(map(text_of, problems))
    assert len(texts) >= 20
    for problem in problems:
        assert len(list(problem.checks())) >= 1
        verify(problem, kind.name)
    for text in texts:
        assert text.isascii()
        assert text.count("$") % 2 == 0
        assert text.count("{") == text.count("}")
        assert not re.search(r"Fraction|Decimal|None\b|\d\.\d{6}|\dE[+-]|[+-] -|\^\d\d", text)


@each_kind
def test_version_1_is_frozen(kind):
    """Never update these digests: a change of numbers or answers needs a new version."""
    pinned = json.loads((GOLDEN / "version-1-numbers.json").read_text())
    assert digest(kind, mathematics) == pinned[kind.name]


@each_kind
def test_the_wording_of_version_1_changes_only_on_purpose(kind):
    """Renew these digests after a change of wording, once the test above passes."""
    assert digest(kind) == json.loads((GOLDEN / "version-1.json").read_text())[kind.name]


def test_a_whole_key_of_version_1_is_frozen_whatever_the_decimal_context():
    with decimal.localcontext(prec=3, rounding=decimal.ROUND_DOWN):
        sheet = make_sheet(2024, version=1, count=6)
        key = Markdown().render(sheet, key=True).replace(f"Sheet {sheet.code}. ", "", 1)
    key = re.sub(r"Total: \d+ marks\n\n| \*\(\d+ marks?\)\*", "", key)
    assert spelt_out(key) == (GOLDEN / "seed-2024-key.md").read_text(encoding="utf-8")


def test_novikoffs_separator_is_printed_unless_it_is_the_perceptrons_answer():
    openings = set()
    for problem in drawn("perceptron", range(150)):
        question = problem.steps[2].question
        assert direction(problem) not in question
        is_reduced = tex(results(problem)["w"]) == direction(problem)
        if question.startswith("Let"):
            assert ("divisor" in question) != is_reduced
        openings.add((question[:3], "divisor" in question))
    assert openings == {("The", False), ("Let", False), ("Let", True)}


def test_the_point_to_classify_is_printed_unless_it_is_the_point_of_the_hull():
    problems = drawn("hard-margin", range(110, 150))
    assert not any(foot(problem) in problem.steps[3].question for problem in problems)
    assert sum("part (c)" in problem.steps[3].question for problem in problems) == 2


def test_the_best_alignment_is_asked_for_unless_an_earlier_part_has_found_it():
    repeats = []
    for problem in drawn("alignment", range(40)):
        *_, plain_sum, best = results(problem)["alignments"]
        repeats.append(float(plain_sum) == pytest.approx(best, abs=1e-12))
        assert ("that maximum" in problem.steps[2].question) != repeats[-1]
    assert any(repeats)


def test_the_stream_is_sha_256():
    expected = int(hashlib.sha256(b'[7, "a"]1').hexdigest(), 16) % 1000
    assert Stream(7, "a").integer(0, 999) == expected


def test_a_problem_does_not_depend_on_its_neighbours(monkeypatch):
    monkeypatch.setitem(GENERATORS, 2, (KINDS[0]._replace(name="new"), *KINDS))
    alone = make_sheet(5, version=1, kinds=["cover"]).problems
    among = dict(make_sheet(5, version=2, parts=[1]).problems)
    assert text_of(alone[0][1]) == text_of(among[alone[0][0]])


def test_choosing_problems():
    assert {kind.chapter for kind in KINDS} == set(range(1, 20))
    assert [kind.part for kind, _ in make_sheet(3, count=8).problems] == [1, 1, 2, 2, 3, 3, 4, 4]
    sheet = make_sheet(3, kinds=["dual"], chapters=[3], count=6)
    assert [k.name for k, _ in sheet.problems] == ["shattering"] * 2 + ["cover"] * 2 + ["dual"] * 2
    assert len({text_of(problem) for _, problem in sheet.problems}) == 6


def test_the_code_is_made_of_nothing_but_what_the_student_reads():
    sheet = make_sheet(1, kinds=["cover"])
    assert replace(sheet, seed=2, version=2, choice={"count": [1]}).code == sheet.code
    assert replace(sheet, title="Resit").code != sheet.code
    assert make_sheet(2, kinds=["cover"]).code != sheet.code


def test_a_wrong_key_is_refused():
    problem = replace(next(variants(KINDS[0], 0)), checks=lambda: [("b", Fraction(1, 3), 0.333)])
    with pytest.raises(CourseError, match="disagrees with the package on b"):
        verify(problem, "risk")


def test_surds_and_sums_are_simplified():
    assert [root(v) for v in (0, 4, 8, Fraction(9, 2))] == [
        "0",
        "2",
        r"2\sqrt{2}",
        r"\frac{3\sqrt{2}}{2}",
    ]
    assert combination((-1, 0, Fraction(-1, 2), 1), ("x", "y", "z", "")) == r"-x - \frac{1}{2}z + 1"
