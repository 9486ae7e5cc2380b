"""Setting a fight up, and reporting it."""
