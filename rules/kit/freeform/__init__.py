"""Roster lines that players type in, for games whose lists we do not have.

A ruleset sets `freeform` to its `Form`, has `Entry` or a subclass of it among its `records`, lists
`rules.kit.freeform.commands` among its `modules`, and shows each line with `cards.card`.
"""
