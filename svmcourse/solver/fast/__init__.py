"""The compiled solver and its loops. Importing any module here but `_threads` loads Numba."""
