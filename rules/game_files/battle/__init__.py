"""A battle, from its briefing to its aftermath."""
