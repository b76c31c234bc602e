"""The table of words holds just what the package says, and a language is one table of it."""

import ast
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from string import Formatter

import jinja2
import pytest

import svmcourse
from svmcourse._utils import words
from svmcourse._utils.errors import CourseError
from svmcourse._utils.words import ENGLISH, TABLES, VARIABLE, language, speaking, tr
from svmcourse.publish._mentions import _PLURALS
from svmcourse.publish.markdown.tree import BOXES

PACKAGE = Path(svmcourse.__file__).parent
OTHERS = [code for code in TABLES if code != ENGLISH]
READERS = ("tr", "spellings", "any_spelling")


def python_calls(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and (name := getattr(call.func, "id", "")) in READERS:
            yield name, [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]


def template_calls(source):
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if getattr(call.node, "name", "") == "tr":
            yield "tr", [getattr(arg, "value", None) for arg in call.args]


@cache
def calls():
    """The file, function and arguments of each look-up. One that is no literal is None."""
    found = []
    for suffix, read in ((".py", python_calls), (".html", template_calls)):
        for path in PACKAGE.rglob(f"*{suffix}"):
            source = path.read_text(encoding="utf-8")
            if re.search(r"\btr\(|spellings?\(", source):
                found += [(path.name, *call) for call in read(source)]
    return found


def english():
    literals = {text for _, _, arguments in calls() for text in arguments if text}
    return literals | {*BOXES, *_PLURALS, *_PLURALS.values()}


def entries(code):
    for key, value in TABLES[code].items():
        yield from ((key, form) for form in ([value] if isinstance(value, str) else value))


def fields(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def test_what_is_translated_is_a_literal():
    assert not [file for file, name, arguments in calls() if name == "tr" and None in arguments]


@pytest.mark.parametrize("code", OTHERS)
def test_a_language_has_every_string_and_no_other(code):
    assert sorted(english() - set(TABLES[code])) == [], "missing from words.toml"
    assert sorted(set(TABLES[code]) - english()) == [], "no longer used"


@pytest.mark.parametrize("code", OTHERS)
def test_a_translation_has_the_fields_of_its_english(code):
    assert [form for key, form in entries(code) if not form or fields(form) != fields(key)] == []


def test_french_is_spaced_as_french_is():
    slip = re.compile(r"[^\xa0][;:?!»](?!\w)|«[^\xa0]|['“”]")
    assert [form for _, form in entries("fr") if slip.search(re.sub(r"\{.*?\}", "x", form))] == []


def test_a_language_is_added_by_its_table_alone(tmp_path):
    for folder in ("_utils", "exercises", "publish/markdown"):
        (tmp_path / "svmcourse" / folder).mkdir(parents=True)
    for name in ("_utils/words.py", "_utils/errors.py", "exercises/_feedback.py"):
        shutil.copy(PACKAGE / name, tmp_path / "svmcourse" / name)
    shutil.copy(PACKAGE / "publish/markdown/tree.py", tmp_path / "svmcourse/publish/markdown")
    (tmp_path / "svmcourse" / "__init__.py").touch()
    table = Path(words.__file__).with_suffix(".toml").read_text(encoding="utf-8")
    table += '\n[xx]\n"Lemma" = ["Zögl", "Zug"]\n"✓ Correct." = "Yarp."\n'
    (tmp_path / "svmcourse" / "_utils" / "words.toml").write_text(table, encoding="utf-8")
    script = (
        "from svmcourse.exercises._feedback import Feedback, set_language\n"
        "from svmcourse.publish.markdown.tree import split_lead\n"
        "set_language('xx')\n"
        "print(Feedback('correct'), split_lead('Zogl 1')[0], split_lead('Zug 1')[0])\n"
        "print('Not yet' in repr(Feedback('wrong')))"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert run.stdout.split() == [b"Yarp.", b"Lemma", b"Lemma", b"True"], run.stderr


def test_a_block_leaves_the_language_as_it_was():
    with pytest.raises(ZeroDivisionError), speaking("fr"):
        assert tr("Theorem") == "Théorème"
        raise ZeroDivisionError
    assert tr("Theorem") == "Theorem"


def test_a_value_is_not_read_as_a_field():
    with speaking("fr"):
        assert tr("Open in {service}", service="{x}") == "Ouvrir dans {x}"


def test_the_variable_may_name_a_region_but_not_an_unknown_language(monkeypatch):
    monkeypatch.setenv(VARIABLE, "fr_CA")
    assert language() == "fr"
    monkeypatch.setenv(VARIABLE, "french")
    with pytest.raises(CourseError, match=f'{VARIABLE}.*"french". Write one of: en, fr'):
        tr("Theorem")
