from factions.models import drafts, rooms
from factions.models.gangs import Fighter, Gang, Item, Veteran

__all__ = ["Fighter", "Gang", "Item", "Veteran", "drafts", "rooms"]
