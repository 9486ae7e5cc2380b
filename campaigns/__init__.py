"""Campaigns, members, the map, turns, the ledger and jobs."""
