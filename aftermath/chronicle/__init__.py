"""The story of a season. It is made to be shared, so it holds only what a spectator sees."""
