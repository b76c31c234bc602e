"""The one reader of a cell's text: Markdown, HTML and TeX, as Jupyter shows them, in one tree."""
