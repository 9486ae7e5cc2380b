"""Telling people: push, webhooks, deadlines, battle dates, the announcement, e-mail and the calendar."""
