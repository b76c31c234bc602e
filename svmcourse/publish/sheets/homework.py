"""Write a homework: one folder of sheets for the students, and another of keys beside it."""

import json
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._utils.errors import CourseError
from ..._utils.progress import progress_bar
from ..._utils.words import language
from ...problems import Homework, Sheet
from .._output import MANIFEST, files_in, ignore, staged, whole_output
from ..remarks import remark
from . import FORMATS
from ._answers import answer_table
from ._format import particulars, some
from ._html import sheet_html
from ._latex import Latex, remark_on_characters
from ._markdown import Markdown
from .roster import Roster

if TYPE_CHECKING:
    from ._press import Press

STUDENTS, KEYS = "students", "keys"
TABLE, RECORD = f"{KEYS}/answers.csv", f"{KEYS}/homework.json"


class Record(NamedTuple):
    """What makes a homework again: the command's options, and each student's draw."""

    options: dict[str, Any]
    problems: list[str]
    draws: dict[str, int]


def read_record(out: Path) -> Record | None:
    """That of the homework in a folder, if it holds one."""
    if not (out / RECORD).is_file():
        return None
    try:
        stored = json.loads((out / RECORD).read_bytes())
        draws = {who: int(draw) for who, draw in stored["draws"].items()}
        options = stored["options"] | {"seed": int(stored["options"]["seed"])}
        return Record(options, list(stored["problems"]), draws)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise CourseError(
            f"{out / RECORD} is damaged. Put back a copy, or give its seed and options with "
            "another --out."
        ) from None


def _earlier(out: Path, now: Record) -> Record | None:
    """The record of an earlier run of this homework. Nothing else is replaced, even by force."""
    record = read_record(out)
    if record is None and (whole_output(out) or files_in(out / STUDENTS) or files_in(out / KEYS)):
        raise CourseError(f"{out} holds other work, and no {RECORD}. Choose another --out.")
    if record and (
        record.problems != now.problems
        or any(record.options.get(o) != now.options[o] for o in ("seed", "generator_version"))
    ):
        raise CourseError(
            f"{out} holds another homework, and nothing was written. For a new one, choose another "
            "--out or delete that folder. To change the roster, due date or formats of that one, "
            "pass --update, and no seed or choice of problems."
        )
    return record


def _slug(text: str, size: int) -> str:
    """The letters and digits of a text, in at most `size` bytes."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    disk = sys.getfilesystemencoding()
    return "-".join(kept.encode(disk, "ignore")[:size].decode(disk, "ignore").split())


def _stem(sheet: Sheet) -> str:
    """The code keeps namesakes apart on any disk, and a name such as CON from being a device."""
    name, identifier = sheet.student or ("", "")
    return "-".join(filter(None, [_slug(name, 60), _slug(identifier, 40), sheet.code]))


def _write_sheets(homework: Homework, formats: Sequence[str], stage: Path) -> None:
    boxed: list[str] = []

    def write(sheet: Sheet, press: "Press | None" = None) -> None:
        homework.verify(sheet)
        for key, stem in enumerate([f"{STUDENTS}/{_stem(sheet)}", f"{KEYS}/{_stem(sheet)}-key"]):
            for ending, source in (("md", Markdown()), ("tex", Latex())):
                if ending in formats:
                    text = source.render(sheet, key=bool(key))
                    (stage / f"{stem}.{ending}").write_bytes(text.encode())
            if "html" in formats:
                page = sheet_html(sheet, key=bool(key), native=True)
                (stage / f"{stem}.html").write_bytes(page.encode())
            if press:
                press.print(sheet, stage / f"{stem}.pdf", key=bool(key))
        if press:
            boxed.extend(t for t in (sheet.title, *particulars(sheet)) if not press.can_draw(t))
        bar.update()

    for folder in (STUDENTS, KEYS):
        (stage / folder).mkdir()
    with progress_bar("Sheets and keys", "students", total=len(homework.sheets)) as bar:
        if "pdf" in formats:
            from ._press import with_presses  # Only a PDF needs Playwright.

            with_presses(write, homework.sheets, stage)
        else:
            for sheet in homework.sheets:
                write(sheet)
    if boxed:
        remark(
            f"The PDFs have empty boxes in {some(sorted(boxed))}, as no font on this computer has "
            "those characters. Install one (such as Noto), and run again with --update."
        )
    if "tex" in formats:
        remark_on_characters(homework.sheets)


def write_homework(
    model: Sheet, roster: Roster, out: Path, options: Mapping[str, Any], *, force: bool
) -> list[str]:
    """Write every sheet, key and the table, or nothing, and say what was written.

    The sheets are like `model`. `options` are those of the command, to be kept with the keys.
    """
    chosen = {**options, "seed": model.seed, "generator_version": model.version}
    now = Record(chosen, [kind.name for kind, _ in model.problems], {})
    earlier = _earlier(out, now) or now
    wanted = {*chosen["format"], *earlier.options.get("format", ())}
    formats = [ending for ending in FORMATS if ending in wanted]
    homework = Homework(model, roster.students, earlier.draws)
    # As text, the seed survives a program that reads every number as a float.
    chosen |= {"format": formats, "seed": str(model.seed)}
    record = {"format": 1, **now._replace(draws=dict(sorted(homework.draws.items())))._asdict()}
    ending = "pdf" if "pdf" in formats else formats[0]
    # Where the comma is the decimal mark, a spreadsheet expects semicolons.
    separator = ";" if roster.separator == ";" or language() == "fr" else ","
    before = whole_output(out)
    with staged(out, force=force, whole=True) as stage:
        _write_sheets(homework, formats, stage)
        files = {f"{_stem(sheet)}.{ending}": sheet for sheet in homework.sheets}
        (stage / TABLE).write_bytes(answer_table(files, separator))
        (stage / RECORD).write_bytes(json.dumps(record, indent=1, ensure_ascii=False).encode())
        written = set(files_in(stage))
        for names_students in (f"/{STUDENTS}/", f"/{KEYS}/", f"/{MANIFEST}"):
            ignore(out, names_students)

    if others := [n for n in files_in(out / STUDENTS) if f"{STUDENTS}/{n}" not in written]:
        remark(f"{out / STUDENTS} also holds {some(others)}. Look before you hand the folder out.")
    if shared := homework.shared_kinds():
        remark(
            f"No two sheets are the same, but some students share a problem of {', '.join(shared)}"
            ": those kinds have too few variants to rule that out."
        )
    gone = [
        Path(n).name for n in sorted(before) if n.startswith(STUDENTS) and not (out / n).exists()
    ]
    return [
        *([f"Removed {some(gone)}, with the keys."] if gone else []),
        f"{out / STUDENTS}: a sheet of {model.marks} marks for each student, to hand out",
        f"{out / KEYS}: their keys, {Path(TABLE).name} and the seed, to keep",
    ]
