from scenarios.models.battles import Battle, Debrief
from scenarios.models.tracker import Tap

__all__ = ["Battle", "Debrief", "Tap"]
