"""Briefings, and the live tracker."""
