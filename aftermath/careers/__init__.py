"""Careers, the wall of the fallen and head-to-head records. All but a written epitaph is worked out."""
