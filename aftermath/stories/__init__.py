"""What players write: a gang's story, a fighter's notes, and each side's write-up of a battle."""
