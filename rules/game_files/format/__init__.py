"""What a game file holds, and how it is read and checked. Nothing here plays a game."""
