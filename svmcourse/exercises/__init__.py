"""Exercises that answer back, and quizzes that explain every option."""

from ._compare import is_unfinished
from ._feedback import Feedback
from ._kinds import Exercise, FunctionExercise, JudgedExercise, ValueExercise
from ._loops import EndlessLoop, LoopExercise, line_limit
from ._quiz import quiz
from ._quiz import quiz_file as quiz_file
from ._quiz import read_questions as read_questions
from ._session import Progress, check, progress

__all__ = [
    "EndlessLoop",
    "Exercise",
    "Feedback",
    "FunctionExercise",
    "JudgedExercise",
    "LoopExercise",
    "Progress",
    "ValueExercise",
    "check",
    "is_unfinished",
    "line_limit",
    "progress",
    "quiz",
]
