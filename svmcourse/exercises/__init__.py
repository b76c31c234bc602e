"""Exercises that answer back, and quizzes that explain every option."""

from ._checkers import find_checker as find_checker
from ._checkers import own_checkers as own_checkers
from ._checkers import rehearse as rehearse
from ._compare import is_unfinished
from ._feedback import Feedback, Hints, set_language
from ._kinds import Exercise, FunctionExercise, JudgedExercise, ValueExercise
from ._loops import EndlessLoop, LoopExercise, line_limit
from ._quiz import quiz_file as quiz_file
from ._quiz import read_questions as read_questions
from ._quiz_mixed import mixed_quiz as mixed_quiz
from ._record import PROGRESS_FILE as PROGRESS_FILE
from ._session import Progress, check, hint, open_lab, progress, quiz, start_notebook

__all__ = [
    "EndlessLoop",
    "Exercise",
    "Feedback",
    "FunctionExercise",
    "Hints",
    "JudgedExercise",
    "LoopExercise",
    "Progress",
    "ValueExercise",
    "check",
    "hint",
    "is_unfinished",
    "line_limit",
    "open_lab",
    "progress",
    "quiz",
    "set_language",
    "start_notebook",
]
