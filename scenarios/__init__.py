"""Battles and their reports."""
