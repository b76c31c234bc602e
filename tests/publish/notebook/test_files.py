"""Reading notebooks as people save them."""

import json

import nbformat
import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish.markdown.tree import plain
from svmcourse.publish.notebook._files import read_notebook, tags
from svmcourse.publish.notebook.lesson import read_source

COLAB = {
    "nbformat": 4,
    "nbformat_minor": 0,
    "metadata": {"colab": {}, "kernelspec": {"name": "conda-env-ml-py"}, "widgets": {"x": {}}},
    "cells": [
        {"cell_type": "markdown", "id": "a", "source": ["# Écart\r\n", "```\r\n## no\r\n```"]},
        {"cell_type": "markdown", "id": "a", "metadata": {"id": "x"}, "source": "## À b ##"},
        {
            "cell_type": "code",
            "metadata": {"vscode": {}, "tags": ["check", "check"], "collapsed": "yes"},
            "source": "1",
            "outputs": [{"output_type": "stream"}],
        },
    ],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_foreign_notebooks_are_read(tmp_path, encoding):
    path = tmp_path / "mon cours.ipynb"
    path.write_text(json.dumps(COLAB, indent=1, ensure_ascii=False), encoding, newline="\r\n")
    notebook = read_notebook(path)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    lesson = read_source(path)
    assert plain(lesson.title) == "Écart"
    assert list(lesson.sections) == ["opening", "à-b"] and plain(lesson.sections["à-b"]) == "À b"
    assert tags(notebook.cells[2]) == {"check"} and notebook.cells[2].outputs == []
    assert len({cell.id for cell in notebook.cells}) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{\n<<<<<<< HEAD\n"cells": []}', "line 2"),
        (b"[]", "no list of cells"),
        (b'{"cells": [{"source": "x"}]}', "cell 1 is damaged"),
        (b'{"cells": [{"cell_type": "Markdown"}]}', "'Markdown' is not a type of cell"),
        (b'{"cells": ["\xe9"]}', "not UTF-8"),
        (b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "written in R"),
    ],
)
def test_an_unreadable_notebook_is_named(tmp_path, content, message):
    (tmp_path / "bad.ipynb").write_bytes(content)
    with pytest.raises(CourseError, match=rf"bad\.ipynb.*{message}"):
        read_notebook(tmp_path / "bad.ipynb")
