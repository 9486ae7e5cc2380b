"""A game, with the types of this one's book and records."""

from typing import TypeAlias

from rules.engine import game as engine
from rules.games.punkapocalyptic.book import Book
from rules.games.punkapocalyptic.records import Gang, Seat
from rules.kit.league.records import State

Game: TypeAlias = engine.Game[Book, State, Seat, Gang]
