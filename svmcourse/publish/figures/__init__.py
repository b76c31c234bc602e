"""Every named figure as files for a lecturer's own slides: ``svmcourse figures``."""
