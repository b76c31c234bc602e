"""A deck as a folder for Beamer: a .tex to edit, its figures, and the package that fits them."""
