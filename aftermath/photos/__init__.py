"""Photos of gangs, fighters and battles. They are kept in the database, outside the game's state."""
