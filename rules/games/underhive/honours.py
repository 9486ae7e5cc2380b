"""What ranks members in the chronicle: fields of their records, weightiest first."""

FEATS = {"kills": "Kills", "fights": "Fights"}
