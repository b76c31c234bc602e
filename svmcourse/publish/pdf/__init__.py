"""The book as one PDF: ``svmcourse pdf``."""
