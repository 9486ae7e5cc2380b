"""A game, with the types of this one's book and records."""

from typing import TypeAlias

from rules.engine import game as engine
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.records import State
from rules.kit.league.records import Gang, Seat

Game: TypeAlias = engine.Game[Book, State, Seat, Gang]
