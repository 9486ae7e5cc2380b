"""House rules: an organizer's changes to a ruleset's book, for one campaign.

A house rule is a command that the state remembers. `Game.ruleset` is the printed ruleset with each of them
applied to its book in turn (`edits`). A ruleset's `House` part says what can be changed.
"""
