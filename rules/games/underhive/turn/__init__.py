"""The round, the territories that it is played for, and the way out of the hive."""
