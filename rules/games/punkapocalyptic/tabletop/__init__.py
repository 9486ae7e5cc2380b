"""Punkapocalyptic's scenarios at the table."""
