"""What only some rulesets can do, as parts that the apps may ask a ruleset for."""
