from scenarios.models import tracker
from scenarios.models.battles import Battle, Debrief

__all__ = ["Battle", "Debrief", "tracker"]
