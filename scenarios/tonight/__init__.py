"""A club night: who has come, and whom they play."""
