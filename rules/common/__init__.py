"""Procedures and commands that every ruleset shares."""
