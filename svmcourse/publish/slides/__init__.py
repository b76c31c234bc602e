"""Decks of slides, from chapters, a lecturer's own notebooks and lecture plans.

The interface is ``svmcourse slides``.
"""
