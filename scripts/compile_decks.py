"""Compile Beamer folders under some themes, and name every frame that does not fit.

    svmcourse slides --format beamer --out _build/beamer
    svmcourse slides lecture-90 session-3h course-12-weeks --format beamer --out _build/beamer
    python scripts/compile_decks.py _build/beamer/*-beamer --theme Madrid --theme Berkeley

Each PDF is left in its folder, as THEME.pdf or THEME-handout.pdf.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

FAULT = re.compile(r"^(?:!|Overfull|Missing character|Package svmcourse Warning).*", re.MULTILINE)


def faults(folder: Path, theme: str = "", *, handout: bool = False) -> list[str]:
    """What pdfLaTeX complains of. It runs twice if the theme or an outline may show sections."""
    (source,) = folder.glob("*.tex")
    tex = source.read_text(encoding="utf-8")
    if theme:
        tex = re.sub(r"(?<=\\usetheme\{)\w+", theme, tex, count=1)
    if handout:
        tex = tex.replace("\\documentclass[", "\\documentclass[handout,", 1)
    job = (theme or "own") + "-handout" * handout
    (folder / f"{job}.ltx").write_text(tex, encoding="utf-8")
    for _ in range(1 + ("\n\\section" in tex)):
        command = ["pdflatex", "-interaction=batchmode", f"{job}.ltx"]
        unwrapped = os.environ | {"max_print_line": "1000"}
        subprocess.run(command, cwd=folder, env=unwrapped, capture_output=True, check=False)
    log = (folder / f"{job}.log").read_text(encoding="utf-8", errors="replace")
    return list(dict.fromkeys(FAULT.findall(log)))


def main() -> int:
    """Return 1 if there was any fault."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--theme", action="append", help="by default the deck's own")
    parser.add_argument("--handout", action="store_true", help="with Beamer's option handout")
    arguments = parser.parse_args()
    failed = False
    for folder in arguments.folders:
        for theme in arguments.theme or [""]:
            found = faults(folder, theme, handout=arguments.handout)
            print(f"{folder.name} {theme}:", *found or ["fits"], sep="\n  " if found else " ")
            failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
