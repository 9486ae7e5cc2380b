"""Players for simulations."""
