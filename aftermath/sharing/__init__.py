"""A gang's own public page, which its player can choose to share."""
