"""What every game shares at the table: controls, the taps on them, dice, and measuring.

Taps are kept outside the ledger. A ruleset's `Tracker` folds them into what the players see.
"""
