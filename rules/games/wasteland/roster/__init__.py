"""A gang's fighters and their gear."""
