"""Building, equipping and correcting a roster."""
