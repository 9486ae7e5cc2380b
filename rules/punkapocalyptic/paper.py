"""A league that was begun on paper."""

from rules.common.paper import StartFromPaper
from rules.league.paper import EnterGang, EnterResult, TakeUpPlay

__all__ = ["EnterGang", "EnterResult", "StartFromPaper", "TakeUpPlay"]
