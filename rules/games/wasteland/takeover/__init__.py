"""A campaign that was begun on paper."""
