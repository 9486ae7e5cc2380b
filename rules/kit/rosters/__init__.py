"""Rosters outside a campaign: reading files, checking, drafts, entering a campaign, and export."""
