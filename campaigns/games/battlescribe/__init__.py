"""A game of one's own from BattleScribe data."""
