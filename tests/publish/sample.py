"""Builders of cells and notebooks, and a two-chapter course that uses every convention."""

import shutil
from pathlib import Path

import nbformat

from svmcourse.publish.notebook.lesson import read

ROOT = Path(__file__).parents[2]

BOXES = r"""## The margin

The distance from $x$ to the plane is $|f(x)|/\|w\|$, as chapter 7 will use. See Theorem 7.1,
Lemmas 6.2 and 7.1, chapters 6 and 7, chapter 12 and `Theorem 7.1`. The KKT conditions come
[later](07-duality.ipynb#saddle), and [bounds](09-dropped.ipynb) never.

> **Definition 6.1 (Margin).** The margin of a separator is
>
> $$
> \rho = \min_i \frac{y_i f(x_i)}{\|w\|} .
> $$

> **Lemma 6.2.** Scaling $(w, b)$ changes nothing.

> **Proof of Lemma 6.2.** Both sides of the fraction scale alike. ∎

> **Trap (Units).** A margin has the units of the data.

> A plain quotation.

| Symbol | Meaning |
|---|---|
| $\rho$ | the margin |

| Name | First | Second | Third |
|---|---|---|---|
| wide | `a_name_that_is_long` | `another_that_is_longer` | `and_the_longest_of_all_three` |
"""
TITLE = "Second: <b> costs $5 & $6, 100% *sure*"
THEOREM = r"""> **Theorem 6.1 (Width).** If $a < b$ then
>
> $$
> \rho = \frac{1}{\|w\|} + \sum_{i=1}^m \alpha_i .
> $$"""
DRAWING = """import matplotlib.pyplot as plt

figure, axes = plt.subplots(figsize=(5, 4), layout="constrained")
axes.plot([0, 1], [0, 2])
axes.set_xlabel("abscissa");"""
QUIZ = """from svmcourse.widgets import Quiz

no = {"text": "Never", "correct": False, "why": "Wrong reason."}
yes = {"text": "Always", "correct": True, "why": "By strict convexity."}
Quiz([{"prompt": "Is w unique?", "options": [no, yes]}])"""
FIGURE = {"name": "06-line", "caption": "Slope $2$ at γ: 50% & a_b < c.", "alt": 'A "rising" line'}


def markdown(source, *tags, **metadata):
    return nbformat.v4.new_markdown_cell(source, metadata={"tags": list(tags), **metadata})


def code(source, *tags, **metadata):
    return nbformat.v4.new_code_cell(source, metadata={"tags": list(tags), **metadata})


def on(kind):
    return {"slideshow": {"slide_type": kind}}


def slide(text):
    return markdown(text, "slide-only", **on("slide"))


def notes(text):
    return markdown(text, "slide-only", **on("notes"))


def section(title, name):
    return markdown(f"## {title}\n\nBOOK ONLY", svmcourse={"section": name})


def lesson_of(*cells, folder=Path(), **metadata):
    """What the reader makes of some cells."""
    notebook = nbformat.v4.new_notebook(cells=list(cells), metadata=metadata)
    return read(notebook, folder / "mine.ipynb")


def write_notebook(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return path


def write_course(root):
    """The real settings around two small chapters."""
    figure = {"name": "06-line", "caption": "A line of slope $2$.", "alt": 'A "rising" line'}
    write_notebook(
        root / "index.ipynb", markdown("# Front\n\n[Duality](chapters/07-duality.ipynb)")
    )
    write_notebook(
        root / "chapters" / "06-hard-margin.ipynb",
        markdown("# 6. The widest corridor\n\nWhich line is best?"),
        markdown(BOXES, svmcourse={"section": "margin"}),
        markdown("### SLIDE TEXT", "slide-only", slideshow={"slide_type": "slide"}),
        code(
            "import matplotlib.pyplot as plt\n\nplt.plot([0, 1], [0, 2]);",
            "hide-input",
            svmcourse={"figure": figure},
            slideshow={"slide_type": "-"},
        ),
        markdown("SPEAKER NOTES", "slide-only", slideshow={"slide_type": "notes"}),
        code(
            "from svmcourse.widgets import SoftMargin\n\nSoftMargin()",
            svmcourse={"widget": {"fallback": "06-line"}},
        ),
        code("print('1 < 2', 6 * 7)"),
        markdown("> **Exercise 6.1 (Sum).** Add."),
        code("print('UNANS' + 'WERED')", "exercise"),
        markdown("### Working\n\nTHE SOLUTION", "solution"),
        code("answer = 4\nanswer", "solution"),
        code("assert answer == 4  # THE CHECK", "check"),
        markdown("## Summary\n\nThat is all.", svmcourse={"section": "summary"}),
    )
    write_notebook(
        root / "chapters" / "07-duality.ipynb",
        markdown("# 7. Duality"),
        markdown("## A saddle point\n\n> **Theorem 7.1.** True.", svmcourse={"section": "saddle"}),
    )
    shutil.copy(ROOT / "_config.yml", root)
    (root / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters:\n- glob: chapters/*\n")
    return root


def write_edition(root, *numbers):
    """The real front page, appendices and contents, around some of the real chapters."""
    shutil.copytree(ROOT / "appendices", root / "appendices")
    (root / "chapters").mkdir()
    for name in ("_toc.yml", "_config.yml", "index.ipynb"):
        shutil.copy(ROOT / name, root)
    for number in numbers:
        shutil.copy(next(ROOT.glob(f"chapters/{number:02}-*.ipynb")), root / "chapters")
    return root
