"""Read a notebook, run it, and keep the outputs of our own.

There is one reading, `lesson.read`, from which a notebook's page, its decks and its student copy
are written. The reference is what Jupyter shows, and nbconvert for slide marks; docs/notebooks.md
lists where an author's plain meaning is preferred.
"""
