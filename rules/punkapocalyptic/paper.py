"""A league that was begun on paper."""

from rules.common.paper import StartFromPaper
from rules.league.paper import EnterBattle, EnterGang, EnterResult, TakeUpPlay

__all__ = ["EnterBattle", "EnterGang", "EnterResult", "StartFromPaper", "TakeUpPlay"]
