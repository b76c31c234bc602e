"""Problem sheets and their worked keys. The interface is ``svmcourse sheet``."""

FORMATS = ("html", "md", "tex", "pdf")
