"""Gangs, fighters and gear."""
