"""The routes. A module's docstring heads its part of the docs. `endpoints.py` says how to add one."""
