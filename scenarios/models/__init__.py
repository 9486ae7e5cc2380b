from scenarios.models.battles import Battle, Debrief
from scenarios.models.tonight import CheckIn
from scenarios.models.tracker import Tap

__all__ = ["Battle", "CheckIn", "Debrief", "Tap"]
