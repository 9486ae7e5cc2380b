"""The chronicle as a PDF book."""
