"""Running a file's effects: one stored step, and what each word does."""
