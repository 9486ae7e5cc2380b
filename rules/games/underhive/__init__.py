"""The underhive gang campaign: Fame, Experience and Credits, territories, and bidding out."""
