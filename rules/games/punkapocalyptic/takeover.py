"""A league that was begun on paper."""

from rules.kit.league.takeover import EnterBattle, EnterGang, EnterResult, TakeUpPlay
from rules.kit.takeover import StartFromPaper

__all__ = ["EnterBattle", "EnterGang", "EnterResult", "StartFromPaper", "TakeUpPlay"]
