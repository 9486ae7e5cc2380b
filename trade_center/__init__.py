"""Visits to town, shops and contracts."""
