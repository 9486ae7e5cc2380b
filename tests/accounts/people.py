PASSWORD = "rust and ruin"
