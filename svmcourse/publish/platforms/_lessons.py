"""A notebook's value exercises, and a quiz, as questions that stand outside their chapter."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..._utils.quiz_numbers import ranges, value_of
from ..._utils.words import tr
from ...exercises.answers import NoFormError, answer_of
from .._mentions import mentions
from ..course import enclosing_course
from ..markdown.blocks import Picture
from ..markdown.html import tags_of, to_html
from ..markdown.pictures import is_remote
from ..markdown.tree import Node, box_lead, find, leaf, line, plain, with_children
from ..notebook.asked import Asked, exercises_in, questions_in
from ..notebook.lesson import Lesson, read_source
from ..notebook.quiz import nodes_of, written_out
from ..remarks import remark
from ._fields import on_paper, parts_of
from ._question import Field, Part, Pool, Question, Reply, Step, note, text


def exercise_pool(lesson: Lesson, left_out: dict[str, list[str]]) -> Pool:
    """The exercises that fit in boxes. The others' names are added to `left_out`, by reason."""
    questions = []
    for asked in exercises_in(lesson):
        try:
            questions.append(_exercise(asked, lesson))
        except NoFormError as reason:
            left_out.setdefault(str(reason), []).append(asked.name)
    return Pool(tr("Exercises"), lesson.path.stem, questions)


def quiz_pool(quiz: Path, lesson: Lesson | None) -> Pool:
    """The questions of a quiz file, which may belong to a notebook."""
    name = quiz.stem.removesuffix(".quiz")
    questions = list(enumerate(questions_in(quiz), 1))
    width = len(str(len(questions)))
    return Pool(
        tr("Quizzes"), name, [_quiz(f"{name} {n:0{width}}", one, lesson) for n, one in questions]
    )


def _exercise(asked: Asked, lesson: Lesson) -> Question:
    answer = answer_of(asked.checker)
    if not asked.words:
        raise NoFormError("no Markdown cell before it states the question")
    for image in (one for top in asked.words + asked.solution for one in find(top, "image")):
        if not image.meta.get("picture") and not is_remote(str(image.attrs.get("src"))):
            remark(f"{lesson.path.name}: {asked.name} lacks its picture {image.attrs.get('src')}.")
    setting = _html(asked.words) + _context(asked.words, lesson) + note(on_paper())
    praise = f"<p>{text(answer.remark)}</p>" if answer.remark else ""
    return Question(
        asked.name,
        setting,
        [Step("", asked.checker.points, parts_of(answer))],
        solution=_html(asked.solution) + praise,
        advice=text(answer.advice),
        hints=[text(hint) for hint in asked.checker.hints],
    )


def _quiz(name: str, question: Mapping[str, Any], lesson: Lesson | None) -> Question:
    written, options = written_out(question), question["options"]
    is_numeric = bool(question.get("numeric"))
    replies = [
        Reply(_html(nodes_of(one["text"])), _html(nodes_of(one["why"])), one["correct"])
        for one in options
    ]
    if is_numeric:
        replies = [
            reply._replace(value=value_of(one["text"]), tolerance=(high - low) / 2)
            for reply, one, (low, high) in zip(replies, options, ranges(question), strict=True)
        ]
        replies.sort(key=lambda reply: (not reply.is_right, reply.tolerance))
    field = Field(
        "", "number" if is_numeric else "several" if question.get("several") else "choice", replies
    )
    words = [written.prompt, *written.options]
    setting = _html([written.prompt]) + _image(written.picture)
    setting += _context(words, lesson) if lesson else ""
    setting += note(tr("Type a decimal, not a fraction.")) if is_numeric else ""
    solution = "".join(
        f"<p><strong>{_html(nodes_of(one['text']))}</strong><br>{_html(nodes_of(one['why']))}</p>"
        for one in options
        if one["correct"]
    )
    return Question(name, setting, [Step("", 1, [Part("", [field])])], solution, is_explained=True)


def _image(picture: Picture | None) -> str:
    if not picture:
        return ""
    attrs = {"src": picture.uri, "alt": picture.alt, "style": "max-width: 100%"}
    return f"<p>{tags_of(leaf('image', tag='img', attrs=attrs))[0]}</p>"


def _unlinked(node: Node) -> Node:
    """A copy without the links that lead to other files of the course."""
    if not node.children:
        return node
    children = [_unlinked(child) for child in node.children]
    is_local = node.type == "link" and not is_remote(str(node.attrs.get("href")))
    return line(*children) if is_local else with_children(node, children)


def _html(nodes: Iterable[Node]) -> str:
    return "".join(to_html(_unlinked(node)) for node in nodes)


def _boxes(lesson: Lesson) -> Iterator[tuple[str, Node]]:
    """Each numbered box that students see, by the target of a mention of it."""
    for node in (node for cell in lesson.cells if cell.is_for_students for node in cell.prose):
        if box_lead(node):
            yield from ((target, node) for at, _, target in mentions(plain(node)) if at == 0)


def _box(target: str, lesson: Lesson) -> Node | None:
    course, number = enclosing_course(lesson.path.parent), target.split("-")[1].zfill(2)
    others = [p for p in course.chapters if p.name.startswith(f"{number}-")] if course else []
    lessons = (lesson, *map(read_source, others))
    return next((box for one in lessons for name, box in _boxes(one) if name == target), None)


def _context(words: Sequence[Node], lesson: Lesson) -> str:
    """The boxes that the words mention, and the name of the notebook for all the rest."""
    targets = dict.fromkeys(target for node in words for *_, target in mentions(plain(node)))
    boxes = (_box(target, lesson) for target in targets if not target.startswith("chapter"))
    quoted = [box for box in boxes if box and box not in words]
    source = tr("From “{title}”, whose notation and examples it uses.", title=plain(lesson.title))
    lead = f" {tr('It refers to the following.')}" if quoted else ""
    return note(source + lead) + _html(quoted)
