"""Telling people: webhooks, deadlines, battle dates, the announcement, e-mail and the calendar feed."""
