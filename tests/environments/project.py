"""What pyproject.toml declares, and uv pointed at the index that pip uses."""

import ast
import os
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def requirements(*extras):
    """Those of the library and of `extras`."""
    lines = list(PYPROJECT["project"]["dependencies"])
    for extra in extras:
        lines += PYPROJECT["project"]["optional-dependencies"][extra]
    found = []
    for requirement in map(Requirement, lines):
        own = requirement.name == "svmcourse"
        found += requirements(*requirement.extras) if own else [requirement]
    return found


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@cache
def _index_settings():
    lines = run(sys.executable, "-m", "pip", "config", "list").splitlines()
    pip = dict(line.split("=", 1) for line in lines)
    return {
        variable: ast.literal_eval(pip[f"{section}.{option}"])
        for section in ("global", "install", ":env:")
        for option, variable in [("index-url", "UV_DEFAULT_INDEX"), ("cert", "SSL_CERT_FILE")]
        if f"{section}.{option}" in pip
    }


def uv(*arguments, **variables):
    """Run uv without the project's settings for the lock."""
    command = (sys.executable, "-m", "uv", "--no-config", *arguments)
    return run(*command, env=_index_settings() | dict(os.environ) | variables)
