"""The Trade Center: its sites, their events, and what comes of them."""
