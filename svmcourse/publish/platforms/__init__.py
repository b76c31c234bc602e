"""Questions for Moodle and Canvas. The interface is ``svmcourse export``."""

FORMATS = ("moodle", "qti")
CONTENTS = ("problems", "exercises", "quizzes")
