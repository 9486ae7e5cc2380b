"""Games that are defined in one data file: the format, and the one ruleset that plays any of them."""
