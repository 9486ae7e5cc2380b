"""A game, with the types of this one's book and records."""

from typing import TypeAlias

from rules.engine import game as engine
from rules.games.uprising.book import Arc
from rules.games.uprising.records import State

Game: TypeAlias = engine.Game[Arc, State]
