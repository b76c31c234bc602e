"""What a reader's browser may save of each page, the script that does so, and the front page's sum.

The ids and digests here are part of the format that ``answering/store.js`` describes.
"""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from ..._utils.words import tr
from ...exercises import Feedback
from ...widgets import bundle, number_words
from .._templates import macros
from ..notebook.quiz import widget_state

_FORMS = macros("site/forms.html")
_SCRIPT = "answering.js"
#: The id under which an answer is saved, and the digest of what it answers.
Item = tuple[str, str]


def digest(content: object) -> str:
    """A short name for some JSON."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


@dataclass
class Scored:
    """The exercises and quiz questions that can be answered on the page with this name."""

    page: str
    exercises: list[Item] = field(default_factory=list)
    questions: list[Item] = field(default_factory=list)

    def exercise(self, name: str, fingerprint: str) -> Item:
        """Enter an exercise."""
        self.exercises.append((f"{self.page}/exercise/{name}", fingerprint))
        return self.exercises[-1]

    def quiz(self, html: str) -> list[Item]:
        """Enter a widget's questions, if it is a quiz that always asks the same.

        A question is known by what it asks, so its score follows it when others come and go.
        """
        state, start = widget_state(html), len(self.questions)
        for question in [] if state.get("pool") else state.get("questions", []):
            options = [[option["text"], option["correct"]] for option in question["options"]]
            asked = [question.get(key) for key in ("prompt", "picture", "several", "tolerance")]
            name = digest([asked, bool(question.get("numeric")), options])
            twins = sum(name == other for _, other in self.questions)
            self.questions.append((f"{self.page}/question/{name}-{twins + 1}", name))
        return self.questions[start:]


def register_scores(app: Sphinx) -> None:
    """Register the script and the front page's panel."""
    # Each page enters its `Scored` as it is read.
    app.svm_scored = {}  # type: ignore[attr-defined]
    app.add_css_file("answering.css", priority=900)
    app.connect("builder-inited", _write_script)
    app.connect("doctree-resolved", _add_panel)


def _words() -> dict[str, str]:
    """The script's words, with the fields that it fills in."""
    return number_words() | {
        "correct": repr(Feedback("correct")),
        "wrong": repr(Feedback("wrong")),
        "unanswered": repr(Feedback("unanswered")),
        "empty": tr("Fill in every field."),
        "noLetters": tr("Write only letters, with commas between them."),
        "field": tr("{name}: {verdict}", name="{name}", verdict="{fault}"),
        "share": tr("{right} of {total}", right="{right}", total="{total}"),
        "toGo": tr("{share}; {left} to go", share="{share}", left="{left}"),
        "none": tr(
            "Exercises that you solve on these pages, and your quiz scores, will show here."
        ),
        "onDisk": tr("From disk, Firefox shows them only on their own pages."),
        "blocked": tr("This browser does not let the site save your answers."),
        "confirm": tr("Clear all your answers and scores for this course?"),
        "cleared": tr("Your answers and scores are cleared."),
    }


def script(title: str) -> str:
    """The script of the course with this title, which lies one folder below its front page."""
    settings = json.dumps({"course": title, "words": _words()})
    return f"{bundle(Path(__file__).parent / 'answering' / 'main.js')}.start({settings});\n"


def _write_script(app: Sphinx) -> None:
    if app.builder.name != "html":
        return
    (folder := Path(app.outdir, "_static")).mkdir(parents=True, exist_ok=True)
    (folder / _SCRIPT).write_text(script(app.config.html_title), encoding="utf-8")
    app.add_js_file(_SCRIPT, loading_method="defer")


def _add_panel(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """The panel opens the map of the course, or else ends the front page."""
    if app.builder.name != "html" or docname != app.config.root_doc:
        return
    scored: dict[str, Scored] = app.svm_scored  # type: ignore[attr-defined]
    pages = [
        {"title": app.env.titles[name].astext(), "address": address, **vars(one)}
        for name in app.env.collect_relations()
        if (one := scored.get(name)) and (one.exercises or one.questions)
        for address in [app.builder.get_relative_uri(docname, name)]
    ]
    if not pages:
        return
    panel = nodes.raw("", str(_FORMS.scores(pages)), format="html")
    if found := [part for part in doctree.findall(nodes.section) if "map" in part["ids"]]:
        found[0].insert(1, panel)
    else:
        doctree.append(panel)
