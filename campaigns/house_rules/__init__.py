"""The pages and the file for a campaign's house rules."""
