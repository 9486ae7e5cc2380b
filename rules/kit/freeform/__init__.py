"""Roster lines that players type in, for games whose lists we do not have.

A ruleset has its `Form` among its `parts`, `Entry` or a subclass among its `records`, and `commands` among
its `inputs`. It shows each line with `cards.card`.
"""
