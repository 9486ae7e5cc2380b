"""The data in `fixtures/wasteland/`, and what house rules can change in it."""
