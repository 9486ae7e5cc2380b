"""What a player prints for the table."""
