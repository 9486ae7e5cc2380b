"""The games, in pure Python: no database, request or template is known here."""
