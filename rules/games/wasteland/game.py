"""A game, with the types of this one's book and records."""

from typing import TypeAlias

from rules.engine import game as engine
from rules.games.wasteland.book.contents import Book
from rules.games.wasteland.records import Fighter, Gang, Seat, State
from rules.kit import steps

Game: TypeAlias = engine.Game[Book, State, Seat, Gang]
FighterStep: TypeAlias = steps.FighterStep[Fighter]
