"""The game editor's drafts and pages. What a change does to a draft is in `rules.game_files.editing`."""
