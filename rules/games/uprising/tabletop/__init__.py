"""The uprising's three games at the table."""
