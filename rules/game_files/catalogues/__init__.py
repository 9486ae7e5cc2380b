"""A game file from BattleScribe data. `converting.convert` is the way in."""
