"""Compiled loops run where Numba has no folder to keep them in."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import svmcourse

SCRIPT = """
from importlib import import_module
from pathlib import Path
from svmcourse import SVC
from svmcourse.kernels import Subsequence

for path in Path("svmcourse").glob("*/*_loop*.py"):
    assert import_module(".".join(path.with_suffix("").parts)).__file__ == str(path.resolve())
words, labels = ["chat", "chien", "cheval", "cat", "dog", "horse"], ["fr"] * 3 + ["en"] * 3
model = SVC(kernel=Subsequence(n=2, decay=0.5).normalized(), C=10).fit(words, labels)
print(model.score(words, labels))
"""


def test_a_string_kernel_runs_and_every_module_of_loops_loads(tmp_path):
    # Root ignores permissions, but nobody can make a folder where a file is.
    for name in ("kernels", "solver", "models"):
        source, target = Path(svmcourse.__file__).with_name(name), tmp_path / "svmcourse" / name
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
        (target / "__pycache__").touch()
    shutil.copy(svmcourse.__file__, tmp_path / "svmcourse")
    (tmp_path / "home").touch()
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(tmp_path / "home"))
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        cwd=tmp_path,
        env=os.environ | folders,
        capture_output=True,
        text=True,
    )
    assert run.stdout == "1.0\n", run.stderr
