"""What every lab offers, and that its solutions reach nothing that students get."""

import html
import io
import re
import zipfile

import pytest

from svmcourse.exercises import own_checkers
from svmcourse.exercises.lab import Lab
from svmcourse.publish.notebook._files import read_notebook, tags
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.slides.plan import named_plans, read_plan

from .test_language import private_words
from .test_student_copies import borrowed

PICTURES = (".webp", ".png", ".svg", ".gz", ".npz", ".woff2", ".ttf")


def letters(text):
    """What is left of a text whatever marks it up, highlights it or quotes it in JSON."""
    return re.sub(r"\\n|[\W_]", "", html.unescape(re.sub(r"</?[a-z][^<>]*>", "", text)))


def unpacked(name, content):
    if name.endswith((".zip", ".whl")):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for inner in archive.namelist():
                yield from unpacked(f"{name}/{inner}", archive.read(inner))
    elif not name.endswith(PICTURES):
        yield name, letters(content.decode(errors="ignore"))


@pytest.fixture(scope="module")
def published(site):
    """Each file of the site that may speak of a lab, those inside archives included."""
    paths = (path for path in site.rglob("*.*") if path.is_file())
    paths = (p for p in paths if re.search(r"lab\d|search|\.zip$|index", p.name))
    return dict(pair for p in paths for pair in unpacked(p.name, p.read_bytes()))


def test_a_labs_solutions_are_nowhere_on_the_site(lab, published):
    cells = read_notebook(lab).cells
    public = letters("\n".join(c.source for c in cells if not tags(c) & {"solution", "check"}))
    lines = (line for c in cells if "solution" in tags(c) for line in c.source.splitlines())
    secrets = {one for one in map(letters, lines) if len(one) > 45 and one not in public}
    assert len(secrets) > 10
    question = letters(next(c.source for c in cells if "exercise" in tags(c)))
    assert sum(question in text for text in published.values()) >= 2
    assert not [(n, one) for n, text in published.items() for one in secrets if one in text]
    assert not [name for name in published if re.search(r"lab\d.*\.checks\.py|_course/labs", name)]


def test_a_labs_page_offers_its_notebook_and_no_answer(lab, site):
    page = (site / "labs" / f"{lab.stem}.html").read_text(encoding="utf-8")
    assert f"../notebooks/{lab.stem}.zip" in page
    assert (
        "svm-solution" not in page
        and "<form" not in page.partition("<article")[2].partition("</article")[0]
    )


def test_a_lab_is_marked_out_of_twenty_and_keeps_its_solutions_when_copied(lab):
    notebook = read_notebook(lab)
    written = [cell.metadata.get("svmcourse", {}).get("points", 0) for cell in notebook.cells]
    checked = [exercise.points for exercise in own_checkers(Lab.at(lab)).values()]
    assert sum(written) + sum(checked) == 20 and sum(written) and len(checked) >= 5
    assert any(cell.source.startswith("## Marking guide") for cell in notebook.cells)
    assert notebook.metadata["svmcourse"]["solutions"] == "private"


def test_a_labs_marking_guide_gives_each_exercise_the_points_that_it_has(lab):
    cells, checkers = read_notebook(lab).cells, own_checkers(Lab.at(lab))
    points, number = {}, None
    for cell in cells:
        if box := re.search(r"^> \*\*Exercise (L\d\.\d+)", cell.source, re.M):
            number = box[1]
        if "exercise" in tags(cell) and cell.cell_type == "markdown":
            points[number] = cell.metadata["svmcourse"]["points"]
        elif "exercise" in tags(cell):
            points[number] = checkers[re.findall(r'check\(\s*"(.+?)"', cell.source)[-1]].points
    guide = next(cell.source for cell in cells if cell.source.startswith("## Marking guide"))
    rows = re.findall(r"^\| (L\d\.\d+) \| (\d+) \|", guide, re.M)
    assert {number: int(worth) for number, worth in rows} == points


def test_a_labs_checkers_have_hints_in_the_fields_words(lab):
    assert all(len(one.hints) >= 2 for one in own_checkers(Lab.at(lab)).values())
    assert not private_words(lab.with_suffix(".checks.py").read_text(encoding="utf-8"))


def test_no_cell_that_shows_its_output_relies_on_a_solution(lab):
    lesson = read_source(lab)
    stubs = {cell.place for cell in lesson.cells if "exercise" in cell.tags}
    assert not [use for use in borrowed(lesson) if use[0] not in stubs]


def test_the_twelve_week_plan_sets_each_lab_after_its_chapter(course):
    meetings = read_plan(named_plans(course)["course-12-weeks"], course)
    ends = [[path.stem for path in meeting.notebooks][-2:] for meeting in meetings]
    after = {end[1][:4]: end[0][:2] for end in ends if end[-1].startswith("lab")}
    assert after == {"lab1": "04", "lab2": "10", "lab3": "14", "lab4": "19"}
