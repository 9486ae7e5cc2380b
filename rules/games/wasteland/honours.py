"""What ranks fighters in the chronicle: fields of their records, weightiest first."""

FEATS = {"level": "Level", "kills": "Kills", "battles": "Battles"}
