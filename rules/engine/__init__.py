"""Runs one input against the records: `(records, input, dice) -> changed records, log lines`."""
