"""For a game whose players type in their own fighters, and what befalls them."""
