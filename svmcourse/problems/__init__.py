"""The seeded problems of a sheet, and their verification: mathematics, in no output format."""

from ._content import Block as Block
from ._content import Kind as Kind
from ._content import Picture as Picture
from ._content import Problem as Problem
from ._content import Table as Table
from ._homework import Homework as Homework
from ._pool import different as different
from ._sheet import Sheet as Sheet
from ._sheet import Student as Student
from ._sheet import kinds_of as kinds_of
from ._sheet import make_sheet as make_sheet
from ._sheet import select as select
