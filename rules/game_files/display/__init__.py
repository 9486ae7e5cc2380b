"""What pages and the API show of a file's game."""
