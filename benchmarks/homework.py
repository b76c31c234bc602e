"""How long a class's homework takes as PDF, against calling ``svmcourse sheet`` for each student.

Both are whole commands in fresh processes. The peer is called a few times, as many at once as
there are cores, and its time is scaled to the class.
"""

import csv
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import joblib
from pypdf import PdfReader

from .timing import duration, print_header, print_row

STUDENTS, PEER_ROUNDS = 200, 3
CASES = {"Chapters 6 to 8": ["--chapters", "6", "7", "8"], "All 22 kinds": []}
TINY = {"Cover's count": ["--kinds", "cover"]}


def sheet(*options: str) -> None:
    """Run the command."""
    command = [sys.executable, "-m", "svmcourse", "sheet", "--format", "pdf", *options]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr


def check(row: str, folder: Path, names: list[str], peer: Path) -> int:
    """Count the pages, or fail unless everyone has a whole sheet and key of their own."""
    with (folder / "keys" / "answers.csv").open(encoding="utf-8-sig", newline="") as table:
        files = {line["Student"]: line["File"] for line in csv.DictReader(table)}
    codes = {name: Path(file).stem[-8:] for name, file in files.items()}
    assert list(files) == names, f"{row}: the table lacks students."
    assert len(set(codes.values())) == len(names), f"{row}: two sheets are the same."
    (total,) = re.findall(r"Total:\s*\d+", PdfReader(peer).pages[0].extract_text())
    count = 0
    for name, file in files.items():
        for path in (folder / "students" / file, folder / "keys" / f"{Path(file).stem}-key.pdf"):
            pages = PdfReader(path).pages
            ends = "".join((pages[0].extract_text() + pages[-1].extract_text()).split())
            for wanted in (name, total, f"{codes[name]}, page {len(pages)} of {len(pages)}"):
                assert "".join(wanted.split()) in ends, f"{row}: {path.name} lacks {wanted!r}."
            count += len(pages)
    return count


def main(tiny: bool) -> None:
    names = [f"Student {number:03}" for number in range(2 if tiny else STUDENTS)]
    cores = 1 if tiny else joblib.cpu_count()
    calls = 1 if tiny else PEER_ROUNDS * cores
    print_header(f"{len(names)} students", "Pages", "Size", "`sheet` for each", "Ours", "Speed-up")
    for row, options in (TINY if tiny else CASES).items():
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(cores) as pool:
            folder, roster = Path(scratch, "homework"), Path(scratch, "class.csv")
            roster.write_text("\n".join(["Name", *names]), encoding="utf-8")
            alone = [[*options, "--name", "one", "--out", f"{scratch}/{n}"] for n in range(calls)]
            start = time.perf_counter()
            list(pool.map(lambda arguments: sheet(*arguments), alone))
            peer = (time.perf_counter() - start) * len(names) / calls
            start = time.perf_counter()
            sheet(*options, "--roster", str(roster), "--out", str(folder))
            ours = time.perf_counter() - start
            pages = check(row, folder, names, Path(scratch, "0", "one.pdf"))
            size = sum(path.stat().st_size for path in folder.rglob("*.pdf"))
        cells = f"{size / 1e6:.0f} MB", f"{peer:,.0f} s", duration(ours), f"{peer / ours:.0f}×"
        print_row(row, f"{pages:,}", *cells)
