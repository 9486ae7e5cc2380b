"""Users, signing in, and the one-time links that stand in for e-mail."""
