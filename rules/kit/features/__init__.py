"""What only some rulesets can do, as protocols that the apps may ask for."""
