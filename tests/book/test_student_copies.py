"""A student's copy lacks the checks and the solutions, so no cell in it may rely on them.

Running the copies would find only names that are missing. Reading them also finds a name that a
check has given another value.
"""

import ast
import symtable

import nbformat
import pytest

from svmcourse.publish.notebook.execute import executed
from svmcourse.publish.notebook.lesson import read_source
from svmcourse.publish.notebook.student import student_copy

from ..publish.sample import code, lesson_of


def globals_read(table):
    own = {one.get_name() for one in table.get_symbols() if one.is_global() and one.is_referenced()}
    return own.union(*map(globals_read, table.get_children()))


def borrowed(lesson):
    """Each name that a student's cell reads, and that a removed cell was the last to set."""
    removed, needs = set(), {}
    for cell in (cell for cell in lesson.cells if cell.code):
        for statement in ast.parse(cell.code).body:
            table = symtable.symtable(ast.unparse(statement), cell.place, "exec")
            made = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
            read = globals_read(table)
            if isinstance(statement, ast.For | ast.With | ast.Try | ast.FunctionDef):
                read -= made
            read = read.union(*(needs.get(name, ()) for name in read))
            if cell.is_for_students:
                yield from ((cell.place, name) for name in sorted(read & removed))
                removed -= made
            else:
                removed |= made
            needs |= dict.fromkeys(made, read if isinstance(statement, ast.FunctionDef) else ())


def test_no_cell_of_a_students_copy_relies_on_a_removed_one(chapter, tmp_path):
    """A cell may use the student's answers, and the copy must then run while they are blank."""
    lesson = read_source(chapter)
    stubs = "\n".join(cell.code for cell in lesson.cells if "exercise" in cell.tags)
    uses = list(borrowed(lesson))
    assert not [(place, name) for place, name in uses if f"def {name}(" not in stubs]
    if uses:
        nbformat.write(student_copy(chapter)[0], tmp_path / chapter.name)
        assert "Not answered" in nbformat.writes(executed(tmp_path / chapter.name))


@pytest.mark.parametrize(
    ("later", "names"),
    [("print(new)", ["new"]), ("x = x + 1", ["x"]), ("f()", ["x"]), ("x = 3\nf()", [])],
)
def test_what_counts_as_relying(later, names):
    cells = code("x = 1\ndef f(): return x"), code("x = new = 2", "check"), code(later)
    assert [name for _, name in borrowed(lesson_of(*cells))] == names
