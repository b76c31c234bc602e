"""The file in which a student's verdicts and first quiz answers outlast a restart."""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from .._utils.words import tr
from ._feedback import Status

PROGRESS_FILE = ".progress.json"
_FORMAT = 1


class Saved(NamedTuple):
    """The latest verdict by the name of an exercise, and the first answer by `question_key`."""

    verdicts: dict[str, Status]
    answers: dict[str, Any]


def question_key(question: Mapping[str, Any]) -> str:
    """What a question is known by, wherever it stands. A reworded one is a new question."""
    options = [[option["text"], option["correct"]] for option in question["options"]]
    return sha256(json.dumps([question["prompt"], options]).encode()).hexdigest()[:16]


def _is_answer(first: Any) -> bool:
    if isinstance(first, list):
        return all(isinstance(index, int) for index in first)
    return isinstance(first, int | float)


def _parsed(content: bytes) -> Saved | None:
    """What a file holds, or None if a later version wrote it. Damage is a ValueError."""
    match json.loads(content):
        case {"format": int(version)} if version > _FORMAT:
            return None
        case {"format": 1, "verdicts": dict(verdicts), "answers": dict(answers)} if all(
            status in ("correct", "wrong") for status in verdicts.values()
        ) and all(map(_is_answer, answers.values())):
            return Saved(verdicts, answers)
    raise ValueError


@dataclass
class Record:
    """A file that is read anew for each use, since another kernel may share it.

    Trouble with it never stops an exercise, and is reported once.
    """

    path: Path
    _said: set[str] = field(default_factory=set)

    def read(self) -> Saved:
        """What has been saved so far."""
        return self._load() or Saved({}, {})

    @contextmanager
    def editing(self) -> Iterator[Saved]:
        """Yield what is saved, and save any change to it, wholly or not at all."""
        saved = self._load()
        before = json.dumps(saved)
        yield saved or Saved({}, {})
        if json.dumps(saved) == before or saved is None:
            return
        draft = self.path.with_name(f".{self.path.name}.{os.getpid()}")
        try:
            text = json.dumps({"format": _FORMAT, **saved._asdict()}, indent=1)
            draft.write_text(f"{text}\n", encoding="utf-8")
            draft.replace(self.path)
        except OSError as error:
            self._cannot_use(error)
            with suppress(OSError):
                draft.unlink()

    def _load(self) -> Saved | None:
        """What the file holds, or None if it must be left as it is."""
        try:
            try:
                saved = _parsed(self.path.read_bytes())
            except ValueError:
                saved = self._set_aside()
        except FileNotFoundError:
            return Saved({}, {})
        except OSError as error:
            self._cannot_use(error)
            return None
        if saved is None:
            self._say(
                tr(
                    "{file} comes from a later version of svmcourse. Upgrade it, so that your "
                    "progress is saved.",
                    file=self.path.name,
                )
            )
        return saved

    def _set_aside(self) -> Saved:
        names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
        free = self.path.rename(next(name for name in names if not name.exists()))
        self._say(
            tr(
                "{file} was damaged, and is now called {other}. Run your answers again, so that "
                "they count.",
                file=self.path.name,
                other=free.name,
            )
        )
        return Saved({}, {})

    def _cannot_use(self, error: OSError) -> None:
        self._say(
            tr(
                "Your progress cannot be saved in {file} ({cause}), so a restart will lose it. "
                "Copy the notebook to a folder of your own.",
                file=self.path,
                cause=error.strerror,
            )
        )

    def _say(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            print(text, file=sys.stderr)
