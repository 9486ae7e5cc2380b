"""What a running site needs beneath its features: settings from the environment, backups, health and logs."""
