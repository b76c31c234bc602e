"""Questions as a QTI 1.2 package for Canvas.

text2qti gets finished HTML through its classes. Its reader of quizzes, which can run code and open
files, sees none of it, and its configuration file is never loaded.
"""

import base64
import hashlib
import html
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from text2qti import quiz as items
from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.markdown import Image, Markdown
from text2qti.qti import QTI

from ..._utils.errors import CourseError
from ..._utils.words import tr
from ._blanks import BLANK, spellings, with_blanks
from ._fields import how_to_answer
from ._question import Field, Part, Pool, Question, fit_for_xml, laid_out, note, text, with_files

_FORMULA = re.compile(r'<span class="math( display)?">\\[(\[](.*?)\\[)\]]</span>', re.DOTALL)
#: text2qti's classes want to know which lines of its input they come from.
_LINES = {"linenum_start": 0, "linenum_end": 0}


class _Html(Markdown):
    """Stands in for text2qti's Markdown, and gives formulae and pictures their form in Canvas."""

    def md_to_html_xml(self, markup: str) -> str:
        return self.xml_escape(_FORMULA.sub(self._formula, with_files(markup, self._store)))

    def xml_escape(self, string: str, **quotes: bool) -> str:
        return str(super().xml_escape(fit_for_xml(string), **quotes))

    def _formula(self, found: re.Match[str]) -> str:
        tex = " ".join(html.unescape(found[2]).split())
        image = self.latex_to_canvas_img(rf"\displaystyle {tex}" if found[1] else tex)
        return (
            f'<span style="display: block; text-align: center">{image}</span>'
            if found[1]
            else image
        )

    def _store(self, ending: str, data: str) -> str:
        image = Image("", base64.b64decode(data))
        image.name = f"{image.id[:16]}.{ending}"
        return str(self.images.setdefault(image.id, image).src_path)


class _Quiz:
    """A quiz of text2qti's, filled item by item."""

    def __init__(self, title: str, code: str) -> None:
        self.quiz = quiz = items.Quiz("Text: none", config=Config())
        self.md = _Html(Config())
        quiz.questions_and_delims.clear()
        quiz.id, quiz.title_xml, quiz.images = code, self.md.xml_escape(title), self.md.images
        quiz.shuffle_answers_xml, quiz.points_possible = "true", 0
        #: The accepted spellings of each blank, by the id of its question.
        self.blanks: dict[str, list[list[str]]] = {}

    def add(self, item: Any) -> Any:
        """Canvas knows an item by its id, so no two exports may share one."""
        place = f"{self.quiz.id} {len(self.quiz.questions_and_delims)}"
        item.id = hashlib.sha256(place.encode()).hexdigest()[:32]
        self.quiz.questions_and_delims.append(item)
        return item

    def question(self, name: str, words: str, marks: float, solution: str, wrong: str) -> Any:
        item = items.Question(words, quiz=self.quiz, title=name, points=None, md=self.md, **_LINES)
        item.points_possible = round(marks, 4)
        if solution:
            item.append_feedback(solution, **_LINES)
        if wrong:
            item.append_incorrect_feedback(wrong, **_LINES)
        return self.add(item)

    def variants(self, pool: Pool) -> None:
        """A group draws one question, so a whole problem is one question with many blanks."""
        group = items.Group(**_LINES)
        group.title_xml = self.md.xml_escape(pool.name)
        group.points_per_question = pool.questions[0].marks
        group.id = self.add(items.GroupStart(group, **_LINES)).id
        how = tr(
            "Type a whole number, a fraction in lowest terms such as -2/3, or a decimal rounded "
            "to 3 significant digits such as -0.667."
        )
        for question in pool.questions:
            fields, words = question.fields, question.setting + note(how)
            names = (f"[{BLANK}{number}]" for number in range(1, len(fields) + 1))
            for step in question.steps:
                words += step.prompt
                words += "".join(laid_out(p, [next(names) for _ in p.fields]) for p in step.parts)
            wrong = _mistakes([p for step in question.steps for p in step.parts], question)
            item = self.question(question.name, words, question.marks, question.solution, wrong)
            item.type = "short_answer_question"  # until `with_blanks` has seen it
            self.blanks[item.id] = [spellings(field) for field in fields]
        self.add(items.GroupEnd(group, **_LINES))

    def fixed(self, question: Question) -> None:
        """A question for each field, since only a question by itself has a tolerance."""
        (step,), fields = question.steps, question.fields
        words = question.setting + ("" if question.is_explained else note(how_to_answer(fields)))
        if len(fields) > 1:
            region = items.TextRegion(index=0, md=self.md, **_LINES)
            region.set_title(question.name, **_LINES)
            region.set_text(words, **_LINES)
            self.add(region)
            words = f"<p>{text(question.name)}</p>"
        for part in step.parts:
            for field in part.fields:
                item = self.question(
                    f"{question.name}: {field.label}" if fields[1:] else question.name,
                    words + _label(field),
                    step.marks / len(step.parts) / len(part.fields),
                    question.solution if field is fields[-1] else "",
                    _mistakes([Part("", [field])] * (field.kind in ("number", "text")), question),
                )
                try:
                    _answer(item, field)
                except Text2qtiError as error:
                    raise CourseError(f"{question.name}: {error}. Reword one of them.") from None


def _factor(field: Field) -> int:
    """The least power of 10 with which an answer survives Canvas's rounding to four decimals."""
    if field.kind != "number":
        return 1
    value, tolerance = float(field.right.value), field.right.tolerance
    return next(10**k for k in count() if abs(round(value, 4 + k) - value) <= tolerance)


def _label(field: Field) -> str:
    label, factor = f"<p><strong>{text(field.label)}</strong></p>", _factor(field)
    scaled = tr("Type your answer multiplied by {factor}.", factor=factor)
    return label * bool(field.label) + note(scaled) * (factor > 1)


def _answer(item: Any, field: Field) -> None:
    if field.kind == "number":
        value, margin = (
            float(x) * _factor(field) for x in (field.right.value, field.right.tolerance)
        )
        # text2qti's own reader refuses 0, and rounds the margin.
        item.type, item.numerical_exact = "numerical_question", value
        item.numerical_exact_html_xml = repr(value)
        item.numerical_min_html_xml = repr(value - margin)
        item.numerical_max_html_xml = repr(value + margin)
        return
    for reply in field.replies:
        if field.kind != "text":
            kind = "mctf" if field.kind == "choice" else "multans"
            append = f"append_{kind}_{'correct' if reply.is_right else 'incorrect'}_choice"
            getattr(item, append)(reply.value, **_LINES)
            if reply.feedback:
                item.append_feedback(reply.feedback, **_LINES)
        elif reply.is_right:
            item.append_shortans_correct_choice(reply.value, **_LINES)


def _typical(part: Part) -> Iterator[str]:
    """Each listed mistake with its values, and a dot for each entry that does not show it."""
    causes: dict[tuple[str, int], list[str]] = {}
    for at, field in enumerate(part.fields):
        wrong = [r for r in field.replies if r.is_typical and r.feedback and not r.is_right]
        for number, reply in enumerate(wrong):
            repeats = sum(one.feedback == reply.feedback for one in wrong[:number])
            values = causes.setdefault((reply.feedback, repeats), ["·"] * len(part.fields))
            values[at] = (
                f"{reply.value:.4g}" if isinstance(reply.value, float) else str(reply.value)
            )
    for (why, _), values in causes.items():
        given = f"({', '.join(values)})" if values[1:] else values[0]
        yield f"{text(part.label)} <strong>{text(given)}</strong><br>{why}".lstrip()


def _mistakes(parts: Sequence[Part], question: Question) -> str:
    """Canvas has no feedback for a typed mistake, and no hints: any wrong answer gets them all."""
    listed = "".join(f"<li>{row}</li>" for part in parts for row in _typical(part))
    words = f"<p>{text(tr('Look for your answer among these mistakes.'))}</p><ul>{listed}</ul>"
    helps = filter(None, (question.advice, *question.hints))
    return (words if listed else "") + "".join(f"<p>{one}</p>" for one in helps)


def qti_zip(title: str, pools: Sequence[Pool], origin: str) -> bytes:
    """One quiz. `origin` is a comment in the manifest, which Canvas does not import."""
    made = _Quiz(title, hashlib.sha256(repr((title, pools)).encode()).hexdigest()[:32])
    for pool in pools:
        if pool.are_variants:
            made.variants(pool)
        else:
            for question in pool.questions:
                made.fixed(question)
        asked = pool.questions[:1] if pool.are_variants else pool.questions
        made.quiz.points_possible += sum(question.marks for question in asked)
        if essay := pool.essay:
            made.question(essay.name, essay.prompt, essay.marks, "", "").append_essay("", **_LINES)
            made.quiz.points_possible += essay.marks
    package = QTI(made.quiz)
    package.assessment = with_blanks(package.assessment, made.blanks)
    package.imsmanifest_xml += f"<!-- {origin} -->\n"
    return bytes(package.zip_bytes())
