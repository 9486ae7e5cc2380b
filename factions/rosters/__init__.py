"""Rosters outside a campaign, and bringing them into one or out of one."""
