"""The data in `fixtures/underhive/`, and what house rules can change in it."""
