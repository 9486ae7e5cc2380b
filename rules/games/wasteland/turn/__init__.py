"""The turn, and what each gang does once in it."""
