"""A league, for games that have no campaign of their own: rounds, a fresh list for each, and a table."""
