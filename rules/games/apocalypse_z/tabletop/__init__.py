"""Apocalypse-Z's five scenarios at the table."""
