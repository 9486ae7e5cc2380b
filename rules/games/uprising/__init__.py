"""The mutant uprising: three co-operative games, played alone or inside an underhive campaign."""
