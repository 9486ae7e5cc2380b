"""Changing a game file through forms. It is held as plain data, and may be unfinished."""
