"""A gang's members, weapons and skills."""
