"""The layout of each PDF sheet."""
