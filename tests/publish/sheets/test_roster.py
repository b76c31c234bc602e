"""A roster as platforms and spreadsheets save it."""

import re

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish.remarks import report
from svmcourse.publish.sheets.roster import read_roster

CLASS = [("Zoé Lefèvre", "007"), ("Sam Lee", "12"), ("Sam Lee", "13")]
PLAIN = "Name,ID\nZoé Lefèvre,007\nSam Lee,12\nSam Lee,13\n"
EXPORTS = {
    "Moodle's gradebook": '"First name","Last name","ID number",Institution,"Email address"\n'
    "Zoé,Lefèvre,007,,z@x.org\nSam,Lee,12,,s@x.org\nSam,Lee,13,,t@x.org\n",
    "Moodle in French": 'Prénom;Nom;"Numéro d’identification";"Total du cours"\n'
    "Zoé;Lefèvre;007;7,5\nSam;Lee;12;-\nSam;Lee;13;8,0\n",
    "Canvas": "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Essay (1)\n"
    ",,,,,,Manual Posting\n    Points Possible,,,,,,10.00\nLefèvre,Zoé,1,007,z,A,\n"
    "Lee,Sam,2,12,s,A,\nLee,Sam,3,13,t,A,\nStudent,Test,4,,9f8a,A,\n",
    "Blackboard": '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n"Lefèvre"\t"Zoé"\t"z"\t'
    '"007"\n"Lee"\t"Sam"\t"s"\t"12"\n"Lee"\t"Sam"\t"t"\t"13"\n"Ng_PreviewUser"\t"Al"\t"p"\t""\n',
    "Google Classroom": "Last Name,First Name,Email Address,Essay\nDate,,,1 Sep\nPoints,,,100\n"
    "Lefèvre,Zoé,007,\nLee,Sam,12,\nLee,Sam,13,\n",
    "a last name called Name": "Name,First name,ID\nLefèvre,Zoé,007\nLee,Sam,12\nLee,Sam,13\n",
    "both kinds of name": "Name,First name,ID\nZoé Lefèvre,Zoé,007\nSam Lee,Sam,12\nSam Lee,Sam,13",
    "titles and gaps": f"sep=,\nStudents,\n\n{PLAIN},\nName,ID\nSam Lee,12\n# 3 rows\n",
    "as typed": ' NAME , id \rZoe\u0301\xa0 Lefèvre\u200b,="007"\rSam Lee,12.0,\r"Sam\nLee", 13',
}


@pytest.fixture
def read(tmp_path, capsys):
    """The students of a file, and the warnings."""

    def read(content, **options):
        path = tmp_path / "class.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            students = read_roster(path, **options).students
        finally:
            report()
        return students, capsys.readouterr().err

    return read


@pytest.mark.parametrize("source", EXPORTS)
def test_an_export_gives_its_students_and_no_one_else(read, source):
    assert read(EXPORTS[source])[0] == CLASS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_without_a_warning(read, encoding):
    assert read(PLAIN.replace("\n", "\r\n").encode(encoding)) == (CLASS, "")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoé Lefèvre", "windows-1252"), ("Jan Dvořák", "windows-1250"), ("Zoé", "mac-roman")],
)
def test_another_encoding_is_named_and_never_guessed(read, name, encoding):
    saved = f"Name\n{name}".encode(encoding)
    assert read(saved, encoding=encoding) == ([(name, "")], "")
    with pytest.raises(CourseError, match=r"not text in UTF-8 or UTF-16.*--encoding windows-1252"):
        read(saved)


@pytest.mark.parametrize("name", ["ZoÃ©", "?ukasz", "Zo\ufffd", "O&#039;Neil"])
def test_a_name_garbled_before_gets_no_sheet(read, name):
    with pytest.raises(CourseError, match=re.escape(f'3: letters are lost or garbled in "{name}"')):
        read(f"Name,ID\nJOÃO Åsa,1\n{name},2\n")


def test_a_plain_list_has_a_name_on_each_line(read):
    students, said = read('Lee, Sam\nAda\n\n"Lee, Sam"\n')
    assert students == [("Lee, Sam", ""), ("Ada", ""), ("Lee, Sam", "")]
    assert 'no headings, so "Lee, Sam"' in said
    assert '"Lee, Sam" more than once' in said
    assert read("Student\nLee, Sam\nAda\n") == (students[:2], "")


def test_a_missing_identifier_changes_no_other(read):
    students, said = read("Name,ID number,Email address\nA,1,a@x.org\nB,,b@x.org\nC,-,\n")
    assert students == [("A", "1"), ("B", "b@x.org"), ("C", "")]
    assert 'no identifier for "C"' in said


def test_columns_are_named_by_heading_or_number(read):
    body = "007;Lefèvre;Zoé\n12;Lee;Sam\n13;Lee;Sam\n"
    assert read(body, name_columns=["3", "2"], id_column="1")[0] == CLASS
    options = {"name_columns": ["vorname", "Nachname"], "id_column": "Nr."}
    assert read(f"Nr.;Nachname;Vorname\n{body}", **options) == (CLASS, "")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Vorname,Nachname\nAda,Lee\n", {}, "line 1: cannot tell which columns.*--name-column"),
        ("Ada Lee, 007\nSam Lee, 008\n", {}, "--name-column"),
        ("Ada;Lee\nSam\n", {}, "--name-column"),
        ("Surname,ID\nLee,1\n", {}, "--name-column"),
        ("Name,Name\nAda,Lee\n", {}, 'two columns called "Name"'),
        (PLAIN, {"id_column": "Nr"}, 'no column "Nr". It starts with "Name", "ID"'),
        (PLAIN, {"name_columns": ["3"]}, 'no column "3"'),
        (PLAIN, {"encoding": "klingon"}, "no encoding"),
        (PLAIN, {"encoding": "ascii"}, "not text in ascii"),
        (PLAIN, {"encoding": "windows-1252"}, "line 2: letters are lost.*no --encoding"),
        (PLAIN + "Ada,12", {}, 'lines 3 and 5: "Sam Lee" and "Ada" have the same identifier'),
        (PLAIN + "Lee, Ada,14", {}, "line 5 has more cells"),
        (PLAIN + ",14", {}, "line 5: 14 has no name"),
        (PLAIN + "Ada,2.02701E+11", {}, "line 5: a spreadsheet has rounded"),
        (PLAIN + '"Ada,14\nBo,15\n', {}, "line 5: a quotation mark"),
        ('Ada\n"Bo\nCy\n', {}, "line 2: a quotation mark"),
        (b"PK\x03\x04\x14\0\0\0", {}, 'position 2.*a workbook.*save it as "CSV UTF-8"'),
        ("", {}, "is empty"),
        ("Name,ID\n", {}, "lists 0 students"),
        pytest.param("Name\n" + "Ada\n" * 1001, {}, "takes 1 to 1000", id="too many"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(read, content, options, message):
    with pytest.raises(CourseError, match=message):
        read(content, **options)
