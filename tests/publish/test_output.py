"""Output never costs the user anything."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from svmcourse._utils.errors import CourseError
from svmcourse.publish._output import MANIFEST, check_folder, files_in, staged, write_files


def contents(folder):
    return {name: (folder / name).read_text() for name in files_in(folder)}


def test_our_own_files_are_replaced(tmp_path):
    write_files(tmp_path, {"a": "1", "deep/b": b"2"})
    write_files(tmp_path, {"a": "3"})
    assert contents(tmp_path) == {"a": "3", "deep/b": "2"}


def test_an_edit_stops_the_whole_write_unless_forced(tmp_path):
    write_files(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / "b").write_text("mine")
    with pytest.raises(CourseError, match=r"replace .*b, which you made or edited.*--force"):
        write_files(tmp_path, {"a": "2", "b": "2"})
    assert contents(tmp_path) == {"a": "1", "b": "mine"}
    write_files(tmp_path, {"a": "2", "b": "2"}, force=True)
    assert contents(tmp_path) == {"a": "2", "b": "2"}


def test_kept_edits_stay_kept(tmp_path):
    write_files(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / "b").write_text("mine")
    for text in "23":
        assert write_files(tmp_path, {"a": text, "b": text}, keep_edits=True) == [tmp_path / "a"]
    assert contents(tmp_path) == {"a": "3", "b": "mine"}


def test_a_damaged_manifest_claims_nothing(tmp_path):
    write_files(tmp_path, {"a": "1"})
    (tmp_path / MANIFEST).write_text("{")
    with pytest.raises(CourseError):
        write_files(tmp_path, {"a": "2"})


def test_a_manifest_of_format_1_is_read(tmp_path):
    (tmp_path / "a").write_text("1")
    digest = "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"
    (tmp_path / ".svmcourse-files.json").write_text(
        f'{{"format": 1, "files": {{"a": "{digest}"}}}}'
    )
    assert write_files(tmp_path, {"a": "2"}, keep_edits=True) == [tmp_path / "a"]


def test_a_failed_run_leaves_the_last_output(tmp_path):
    write_files(tmp_path, {"a": "1"})
    for folder in (tmp_path, tmp_path / "new"):
        with pytest.raises(ZeroDivisionError), staged(folder, whole=True) as stage:
            (stage / "a").write_text("2")
            raise ZeroDivisionError
    assert sorted(path.name for path in tmp_path.iterdir()) == [MANIFEST, "a"]
    assert contents(tmp_path) == {"a": "1"}


def test_a_locked_file_undoes_the_moves_before_it(tmp_path, monkeypatch):
    write_files(tmp_path, {"a": "1", "b": "1"})
    replace = Path.replace

    def locked(source, target):
        if source == tmp_path / "b":
            raise PermissionError(13, "In use", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(CourseError, match="close it"):
        write_files(tmp_path, {"a": "2", "b": "2"})
    assert contents(tmp_path) == {"a": "1", "b": "1"}


def test_a_whole_folder_loses_only_our_stale_files(tmp_path):
    with staged(tmp_path, whole=True) as stage:
        (stage / "stale").write_text("1")
        (stage / "edited").write_text("1")
    (tmp_path / "edited").write_text("mine")
    (tmp_path / "CNAME").write_text("mine")
    with staged(tmp_path, whole=True) as stage:
        (stage / "new").write_text("2")
    assert contents(tmp_path) == {"edited": "mine", "CNAME": "mine", "new": "2"}


def test_someone_elses_folder_is_refused_and_never_emptied(tmp_path):
    (tmp_path / "thesis").write_text("mine")
    with pytest.raises(CourseError, match="did not write"), staged(tmp_path, whole=True):
        pass
    with staged(tmp_path, whole=True, force=True) as stage:
        (stage / "new").write_text("2")
    assert contents(tmp_path) == {"thesis": "mine", "new": "2"}
    with pytest.raises(CourseError, match="is a file"):
        write_files(tmp_path / "thesis", {"a": "1"}, force=True)


def test_what_another_command_added_outlives_a_whole_output(tmp_path):
    def build(name):
        with staged(tmp_path, whole=True) as stage:
            (stage / name).write_text("site")

    build("first")
    write_files(tmp_path, {"book.pdf": "1"})
    build("second")
    build("third")
    write_files(tmp_path, {"book.pdf": "2"})
    assert contents(tmp_path) == {"third": "site", "book.pdf": "2"}


def test_checking_a_folder_tries_it_and_leaves_nothing(tmp_path, monkeypatch):
    check_folder(tmp_path / "new" / "deeper")
    assert not list(tmp_path.iterdir())
    (tmp_path / "file").touch()
    with pytest.raises(CourseError, match="Cannot write to"):
        check_folder(tmp_path / "file" / "below")

    def read_only(path, *_, **__):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(Path, "open", read_only)  # Modes do not bind root.
    with pytest.raises(CourseError, match=r"Cannot write to .*Permission denied"):
        check_folder(tmp_path)


def test_output_is_staged_with_the_rights_of_an_ordinary_folder(tmp_path, monkeypatch):
    """On Windows, mode 0o700 sets owner-only rights, which files inherit and keep when moved."""
    modes, mkdir = set(), os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.add(mode) or mkdir(path, mode))
    write_files(tmp_path / "out", {"deep/a": "1"})
    assert modes == {0o777}


def test_staging_is_removed_once_its_run_is_dead_and_no_sooner(tmp_path):
    script = (
        "import pathlib, sys\nfrom svmcourse.publish._output import staged\n"
        "with staged(pathlib.Path(sys.argv[1])) as stage:\n"
        "    print(stage, flush=True)\n    input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], text=True, **pipes) as other:
        theirs = Path(other.stdout.readline().strip())
        with staged(tmp_path) as ours:
            write_files(tmp_path, {"a": "1"})
            assert theirs.is_relative_to(tmp_path) and theirs.is_dir() and ours.is_dir()
        other.kill()
    write_files(tmp_path, {"a": "2"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [MANIFEST, "a"]


def test_git_takes_nothing_that_is_staged(tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    with staged(tmp_path / "sheets") as stage:
        (stage / "key.html").write_text("answers")
        status = ["git", "status", "--porcelain", "--untracked-files=all"]
        assert b"key.html" not in subprocess.check_output(status, cwd=tmp_path)
