"""Questions as Moodle XML, for question/format/xml and the cloze parser of question/type."""

import hashlib
import html
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from ..._utils.errors import CourseError
from .._problem_words import worth
from ._fields import how_to_answer
from ._question import Essay, Field, Pool, Question, Reply, fit_for_xml, laid_out, note, with_files

_CLOZE_TYPES = {"number": "NUMERICAL", "text": "SHORTANSWER", "choice": "MULTICHOICE"}
#: Fits any number. In a cloze, "*" would be saved with no tolerance at all.
_ANY_NUMBER = Reply(0, tolerance=1e100)


def moodle_xml(title: str, pools: Sequence[Pool], origin: str) -> bytes:
    """One category for each pool. `origin` is a comment, which Moodle does not import."""
    quiz = Element("quiz")
    quiz.append(Comment(f" {origin} "))
    for pool in pools:
        marks = f" ({worth(pool.questions[0].marks)})" if pool.are_variants else ""
        _category(quiz, title, pool.section, pool.name + marks)
        quiz.extend(map(_question, pool.questions))
        if pool.essay:  # Apart from the variants, so that it is never drawn in the place of one.
            _category(quiz, title, pool.section)
            quiz.append(_essay(pool.essay))
    indent(quiz)
    document = tostring(quiz, encoding="unicode")
    return fit_for_xml(f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n').encode()


def _set(parent: Element, **values: object) -> None:
    for tag, value in values.items():
        SubElement(parent, tag).text = str(value)


def _rich(parent: Element, tag: str, markup: str, **attributes: str) -> Element:
    """An element of HTML, with its pictures as files."""
    element = SubElement(parent, tag, attributes, format="html")
    words, files = SubElement(element, "text"), {}

    def store(ending: str, data: str) -> str:
        name = f"{hashlib.sha256(data.encode()).hexdigest()[:16]}.{ending}"
        files[name] = data
        return f"@@PLUGINFILE@@/{name}"

    words.text = with_files(markup, store)
    for name, data in files.items():
        SubElement(element, "file", name=name, path="/", encoding="base64").text = data
    return element


def _name(plain: str) -> str:
    """Moodle strips tags from names, and shows entities as their characters."""
    return html.escape(plain, quote=False)


def _category(quiz: Element, *names: str) -> None:
    """A slash in a name is doubled, and a space keeps it from the slash between names."""
    path = "/".join(_name(f" {n} " if "/" in n else n).replace("/", "//") for n in names)
    category = SubElement(SubElement(quiz, "question", type="category"), "category")
    _set(category, text=f"$course$/top/{path}")


def _headed(kind: str, name: str, words: str, marks: int) -> Element:
    element = Element("question", type=kind)
    _set(SubElement(element, "name"), text=_name(name))
    _rich(element, "questiontext", words)
    _set(element, defaultgrade=marks)
    return element


def _essay(essay: Essay) -> Element:
    element = _headed("essay", essay.name, essay.prompt, essay.marks)
    _set(element, responseformat="editor", responserequired=0, attachments=-1)
    return element


def _question(question: Question) -> Element:
    field, *others = question.fields
    how = "" if question.is_explained else note(how_to_answer(question.fields))
    if others or field.kind == "text":
        element = _cloze(question, how)
    else:
        label = "".join(laid_out(part, [""]) for part in question.steps[0].parts if part.label)
        kind = "numerical" if field.kind == "number" else "multichoice"
        element = _headed(kind, question.name, question.setting + how + label, question.marks)
        (_numerical if field.kind == "number" else _multichoice)(element, field, question)
    _rich(element, "generalfeedback", question.solution)
    for hint in question.hints:
        _rich(element, "hint", hint)
    return element


def _short(reply: Reply) -> tuple[str, str]:
    """A value and its tolerance, without needless digits: Moodle sizes a box by its answers."""
    value, tolerance = reply.value, reply.tolerance
    if not isinstance(value, float):
        return str(value), f"{tolerance:.6g}"
    spellings = (f"{value:.{digits}g}" for digits in range(6, 18))
    short = next(one for one in spellings if abs(float(one) - value) <= tolerance / 100)
    return short, f"{tolerance + abs(float(short) - value):.6g}"


def _numerical(element: Element, field: Field, question: Question) -> None:
    for reply in (*field.replies, Reply("*", question.advice)):
        answer = SubElement(element, "answer", fraction="100" if reply.is_right else "0")
        value, tolerance = _short(reply)
        _set(answer, text=value, tolerance=tolerance)
        _rich(answer, "feedback", reply.feedback)


def _shares(count: int, name: str) -> list[float]:
    """Percentages that add up to 100. Moodle's list of grades has none between 5 and 10."""
    if count > 20:
        raise CourseError(f"Moodle cannot share marks among the {count} options of {name}.")
    return (
        [100 / count for _ in range(count)]
        if count <= 10
        else [10.0] * (20 - count) + [5.0] * (2 * count - 20)
    )


def _multichoice(element: Element, field: Field, question: Question) -> None:
    """Of several options, the wrong ones cancel the right, so to tick all earns nothing."""
    is_single, right = field.kind == "choice", sum(reply.is_right for reply in field.replies)
    wrong = len(field.replies) - right
    gains = iter(_shares(right, question.name))
    losses = iter([0.0] * wrong if is_single else [-s for s in _shares(wrong, question.name)])
    _set(element, single=str(is_single).lower(), shuffleanswers="true", answernumbering="none")
    for reply in field.replies:
        share = next(gains if reply.is_right else losses)
        answer = _rich(element, "answer", str(reply.value), fraction=f"{share:.7g}")
        _rich(answer, "feedback", reply.feedback)


def _cloze(question: Question, how: str) -> Element:
    """Weights are whole numbers, so all are scaled until each step has its share of the marks."""
    shares = [
        Fraction(step.marks, len(step.parts) * len(part.fields))
        for step in question.steps
        for part in step.parts
        for _ in part.fields
    ]
    scale = math.lcm(*(share.denominator for share in shares))
    gaps = [
        _gap(int(share * scale), field, question.advice)
        for share, field in zip(shares, question.fields, strict=True)
    ]
    pieces = [question.setting, how]
    for step in question.steps:
        marks = f" <em>[{worth(step.marks)}]</em></p>" if step.parts else "</p>"
        pieces.append(step.prompt and step.prompt.removesuffix("</p>") + marks)
        pieces += [laid_out(part, ["\0"] * len(part.fields)) for part in step.parts]
    # Braces that are not ours must start no gap.
    first, *rest = re.sub(r"\{(?=\d*:|#)", "&#123;", "".join(pieces)).split("\0")
    words = first + "".join(gap + after for gap, after in zip(gaps, rest, strict=True))
    return _headed("cloze", question.name, words, question.marks * scale)


def _gap(weight: int, field: Field, advice: str) -> str:
    replies = [_reply(reply, field) for reply in field.replies]
    if advice and field.kind != "choice":
        anything = _reply(_ANY_NUMBER, field) if field.kind == "number" else "%0%*"
        replies.append(f"{anything}#{_feedback(advice)}")
    return f"{{{weight}:{_CLOZE_TYPES[field.kind]}:{'~'.join(replies)}}}"


def _reply(reply: Reply, field: Field) -> str:
    value = ":".join(_short(reply)) if field.kind == "number" else _word(reply.value)
    feedback = f"#{_feedback(reply.feedback)}" if reply.feedback else ""
    return f"{'=' if reply.is_right else '%0%'}{value}{feedback}"


def _word(value: object) -> str:
    """A short answer. No escape gives a tilde or a backslash, so the wildcard stands for them."""
    escapes = {"&": "&amp;", "<": "&lt;", "}": r"\}", "#": r"\#", "*": r"\*", "~": "*", "\\": "*"}
    return str(value).translate(str.maketrans(escapes))


def _feedback(markup: str) -> str:
    """The parser decodes entities once, and takes the backslash off ``\\}`` and ``\\#`` only.

    So what it would misread becomes an entity that outlasts it. A slash or a quote needs nothing.
    """
    inert = re.sub(r"[{}~\\]", lambda sign: f"&#{ord(sign[0])};", markup)
    return inert.replace("&", "&amp;")
