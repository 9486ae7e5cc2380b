"""The pages from which the site's owner runs it: every campaign and account, and the backups."""
