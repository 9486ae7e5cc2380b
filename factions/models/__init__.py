from factions.models import drafts, rooms
from factions.models.gangs import Fighter, Gang, Item

__all__ = ["Fighter", "Gang", "Item", "drafts", "rooms"]
