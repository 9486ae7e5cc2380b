"""A season's end: its awards, the next season, and the hall of fame that spans them."""
