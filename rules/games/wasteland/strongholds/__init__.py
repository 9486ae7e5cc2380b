"""What is inside a base: its floor plan, and the work done in its rooms."""
