"""One campaign, whole, as one file: `shapes` is the format, `writing` exports and `reading` imports."""
