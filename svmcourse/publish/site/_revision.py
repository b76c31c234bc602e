"""The ``svm-quiz`` and ``svm-exam`` directives, which draw on the chapters that a course lists."""

from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from ..._utils.content import QUIZ
from ..._utils.errors import CourseError
from ..._utils.words import tr
from ...exercises import mixed_quiz
from ..course import Course
from ..notebook.public import public_content
from ..scope.kept import scope_of
from ..sheets.exam import folded, instructions, minutes, practice_exam, printable
from ._download import offer
from ._pictures import FRAGMENTS


class QuizDirective(SphinxDirective):
    """A mixed quiz, which opens with the same questions in every build."""

    def run(self) -> list[nodes.Node]:
        course = Course(Path(self.env.srcdir))
        listed = {path.stem + QUIZ for path in course.chapters}
        if not (files := [path for path in public_content(course) if path.name in listed]):
            return [nodes.paragraph(text=tr("No chapter of this edition has a quiz."))]
        try:
            quiz = mixed_quiz(files, seed=0)
        except ValueError as error:
            raise CourseError(str(error)) from None
        html = quiz._repr_mimebundle_()[0]["text/html"]
        quiz.close()
        return [nodes.raw("", str(FRAGMENTS.widget(html, "")), format="html")]


class ExamDirective(SphinxDirective):
    """An exam with the kinds of problem that it lists, and links to its paper and key."""

    has_content = True
    option_spec: ClassVar = {"seed": directives.nonnegative_int}

    def run(self) -> list[nodes.Node]:
        kinds, scope = " ".join(self.content).split(), scope_of(Course(Path(self.env.srcdir)))
        try:
            exam = practice_exam(self.options.get("seed", 0), kinds, scope.ours)
        except CourseError as error:
            raise self.error(str(error)) from None
        if exam is None:
            return [nodes.paragraph(text=tr("No chapter of this edition has exam problems."))]
        size = tr(
            "The paper is marked out of {marks}. Allow {minutes} minutes.",
            marks=exam.marks,
            minutes=minutes(exam),
        )
        shown: list[nodes.Node] = [nodes.paragraph(text=size)]
        if self.env.app.builder.name == "html":
            name = f"{self.env.docname.rpartition('/')[2]}-exam"
            paper = {
                f"{name}.html": (tr("The paper, to print"), printable(exam, key=False)),
                f"{name}-answers.html": (tr("The key, to print"), printable(exam, key=True)),
            }
            shown.append(offer(self, paper))
        shown += self.parse_text_to_nodes(instructions())
        for kind, heading, text in folded(exam, FRAGMENTS.fold("svm-solution", tr("Solution"))):
            content = (nodes.title(text=heading), *self.parse_text_to_nodes(text))
            shown += [nodes.section("", *content, ids=[f"problem-{kind}"], classes=["svm-problem"])]
        return shown
