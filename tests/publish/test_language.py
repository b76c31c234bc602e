"""``lang: fr`` on an edition, and French boxes and mentions in any edition."""

import json
import shutil
import unicodedata

import pytest
from bs4 import BeautifulSoup
from sphinx.locale import get_translation

from svmcourse._utils.errors import CourseError
from svmcourse._utils.words import VARIABLE, language, speaking
from svmcourse.cli import main
from svmcourse.publish._mentions import mentions
from svmcourse.publish.course import Course
from svmcourse.publish.markdown.tree import box_kind, box_lead
from svmcourse.publish.notebook import _run
from svmcourse.publish.notebook.execute import executed
from svmcourse.publish.notebook.shared_runs import sharing_runs

from .sample import ROOT, code, lesson_of, markdown, write_notebook

FRENCH = """\
# 20. Les noyaux

On a vu le théorème 6.1 au chapitre 6. Voici le Lemme 20.1.

> **Lemme 20.1 (Représentation) :** tout noyau est symétrique.

> **Démonstration.** Par définition. ∎
"""
ENGLISH = "# 6. Margins\n\nThis is the margin of a line.\n\n> **Theorem 6.1.** It is wide."


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    root = tmp_path_factory.mktemp("cours")
    config = (ROOT / "_config.yml").read_text(encoding="utf-8").replace("lang: en", "lang : FR")
    config = config.replace('author: ""', "author: A <b> B")
    # Editions that were made before `lang` name Sphinx's language.
    (root / "_config.yml").write_text(f"{config}    language: en\n", encoding="utf-8")
    (root / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters: [glob: chapters/*]")
    write_notebook(root / "index.ipynb", markdown("# Accueil"))
    write_notebook(root / "chapters" / "06-mine.ipynb", markdown(ENGLISH))
    solution = markdown("**Corrigé de l’exercice 20.1 :** deux.", "solution")
    folded = markdown("Un détail.", "hide-cell")
    write_notebook(root / "chapters" / "20-noyaux.ipynb", markdown(FRENCH), solution, folded)
    return root


@pytest.fixture(scope="module")
def site(edition):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(edition)
        assert main(["build"]) == 0
    return edition / "_build" / "html"


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")


@pytest.mark.parametrize(
    ("lead", "name", "family"),
    [
        ("Théorème 1 (Mercer).", "Theorem", "theorem"),
        (unicodedata.normalize("NFD", "Théorème\xa0:"), "Theorem", "theorem"),
        ("Demonstration du lemme.", "Proof", "proof"),
        ("Idée de la preuve.", "Proof sketch", "proof"),
        ("A vous de jouer\u202f!", "Try this", "example"),
        ("Piège:", "Trap", "trap"),
        ("Exemplaire", "", ""),
    ],
)
def test_a_box_is_known_in_any_language(lead, name, family):
    (quote,) = lesson_of(markdown(f"> **{lead}** Texte.")).cells[0].prose
    assert (box_lead(quote), box_kind(quote)) == (name, family)


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("le théorème\xa020.1 du chapitre 7", ["theorem-20-1", "chapter-7"]),
        ("les Corollaires 3.1, 3.2 et 4.1", ["corollary-3-1", "corollary-3-2", "corollary-4-1"]),
        ("chapitres 6 à 8 de ce cours", ["chapter-6", "chapter-8"]),
        ("le chapitre 7 de Vapnik, ou le lemme 2.1 du livre", []),
        ("Par exemple 6.1, in this example 6.1", []),
    ],
)
def test_what_counts_as_a_mention(text, targets):
    assert [name for _, _, name in mentions(text)] == targets


def test_french_boxes_are_anchored_linked_and_found(site):
    page = soup(site / "chapters" / "20-noyaux.html")
    assert page.select_one(".svm-box.svm-lemma")["id"] == "lemma-20-1"
    assert page.select_one(".svm-box.svm-proof")
    links = [link["href"] for link in page.select("article section > p a")]
    assert links == ["06-mine.html#theorem-6-1", "06-mine.html", "#lemma-20-1"]
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    places = json.loads(index.partition(" = ")[2].rstrip(";"))["places"]
    claimed = {term: place["address"] for place in places for term, *_ in place["claims"]}
    assert claimed["Théorème 6.1"] == "chapters/06-mine.html#theorem-6-1"
    assert claimed["Représentation"] == "chapters/20-noyaux.html#lemma-20-1"


def test_our_words_and_the_themes_are_french(site):
    page = soup(site / "chapters" / "20-noyaux.html")
    assert [fold.get_text(" ", strip=True) for fold in page.select("article details")] == [
        "Solution deux.",
        "Afficher Un détail.",
    ]
    for words in ("Diapositives", "Passer au contenu", "précédent", "licence MIT", "Par A <b> B"):
        assert words in page.text
    for words in ("Search this", "Toggle ", '"Main"', "Pages of", "Click to"):
        assert words not in str(page)
    assert soup(site / "search.html").select_one("[data-none]")["data-none"].startswith("Aucun")
    assert soup(site / "slides" / "20-noyaux.html").html["lang"] == "fr"


def test_an_english_chapter_is_marked_as_english(site):
    pages = [soup(site / "chapters" / f"{name}.html") for name in ("06-mine", "20-noyaux")]
    assert [page.article.h1.find_parent(lang=True)["lang"] for page in pages] == ["en", "fr"]
    assert pages[0].html["lang"] == pages[0].select_one(".svm-links")["lang"] == "fr"


def test_french_does_not_outlast_its_build(site, edition, tmp_path, monkeypatch):
    assert language() == "en"
    for name in ("_toc.yml", "index.ipynb"):
        shutil.copy(edition / name, tmp_path)
    shutil.copy(ROOT / "_config.yml", tmp_path)
    write_notebook(tmp_path / "chapters" / "06-mine.ipynb", markdown(ENGLISH))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(VARIABLE, "fr")
    assert main(["build"]) == 0
    text = soup(tmp_path / "_build" / "html" / "chapters" / "06-mine.html").text
    assert "Skip to main content" in text and "Slides" in text
    assert get_translation("booktheme")("Contents") == "Contents"


def test_a_sheet_has_french_furniture_and_the_same_problems(edition, tmp_path, monkeypatch):
    lines = {}
    for folder in (tmp_path, edition):
        monkeypatch.chdir(folder)
        assert main(["sheet", "--seed=1", "--chapters=6", "--format=md", "--name=td"]) == 0
        key = (folder / "sheets" / "td-key.md").read_text(encoding="utf-8")
        lines[folder] = key.replace("\xa0", " ").splitlines()
    changed = [fr for en, fr in zip(lines[tmp_path], lines[edition], strict=True) if en != fr]
    assert changed[0] == "# Feuille d’exercices : corrigé"
    assert "Graine 1, version 1 du générateur, avec" in changed[1]
    assert changed[2] == "Total : 11 points"
    assert changed[3].startswith(r"Les étiquettes sont $y \in \{-1, +1\}$")
    assert (changed[4][:11], changed[4][-12:]) == ("## Exercice", "(chapitre 6)")
    english = [line.replace("point)*", "mark)*").replace("points)*", "marks)*") for line in changed]
    assert english[5:] == [line for line in lines[tmp_path] if line.endswith(("mark)*", "marks)*"))]


@pytest.mark.parametrize("is_ours", [False, True])
def test_each_language_has_its_own_run(tmp_path, monkeypatch, is_ours):
    spoken = []

    def run(notebook, name, folder, environment, stop):
        spoken.append(environment[VARIABLE])
        shown = {"output_type": "stream", "name": "stdout", "text": spoken[-1]}
        return [[shown] for cell in notebook.cells if cell.cell_type == "code"]

    monkeypatch.setattr(_run, "run", run)
    monkeypatch.setenv("SVMCOURSE_CACHE", str(tmp_path))
    mine = write_notebook(tmp_path / "mine.ipynb", code("1"))
    with sharing_runs():
        for lang in ("fr", "en", "fr"):
            with speaking(lang):
                cells = executed(ROOT / "index.ipynb" if is_ours else mine).cells
            assert {cell.outputs[0].text for cell in cells if "outputs" in cell} == {lang}
    assert spoken == ["fr", "en"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("lang: français", 'no words for "français". Write one of: en, fr'),
        ("lang: no", 'no words for "no"'),
        ("lang: [fr]", "Write one of: en, fr"),
        ("langue: fr", 'write this setting as in "lang: fr"'),
    ],
)
def test_a_mistyped_language_is_placed(tmp_path, line, advice):
    (tmp_path / "_config.yml").write_text(f"title: T\n{line}\n", encoding="utf-8")
    with pytest.raises(CourseError, match=f"_config.yml, line 2: .*{advice}"):
        _ = Course(tmp_path).lang
