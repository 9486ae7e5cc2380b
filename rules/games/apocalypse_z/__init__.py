"""Apocalypse-Z as a league: two army lists with their rarities, and five scenarios."""
