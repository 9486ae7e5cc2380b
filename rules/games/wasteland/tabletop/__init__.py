"""The wasteland's nine scenarios at the table."""
