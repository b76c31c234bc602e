"""The one reading of a notebook, from which its page, its decks and its student copy are written.

The reference is what Jupyter shows, and nbconvert for slide marks. docs/authoring.md lists where
an author's plain meaning is preferred. `lesson.read` is the way in.
"""
