"""A gang fight at the table, or a game of the uprising played by gangs."""
