"""The web site: a Sphinx extension on top of Jupyter Book, and the build that runs it."""
