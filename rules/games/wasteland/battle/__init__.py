"""Setting a battle, and reporting it."""
