"""House rules: an organizer's changes to a ruleset's book, for one campaign.

A house rule is a command that the state remembers (`edits`). `Game.ruleset` is the printed ruleset with each
of them applied to its book in turn (`variants`). A ruleset's `house` module says what can be changed.
"""
