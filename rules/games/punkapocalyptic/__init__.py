"""Punkapocalyptic as a league: typed-in gangs with secrets, and scenarios scored turn by turn."""
