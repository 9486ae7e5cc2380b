"""The city: its blocks, moving across them, and holding them."""
