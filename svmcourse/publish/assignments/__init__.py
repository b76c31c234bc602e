"""Write a lab or a chapter as the source of an nbgrader assignment. nbgrader does the grading."""
