"""What makes a campaign a club's own: its house rules, a start from paper, and its data in files."""
