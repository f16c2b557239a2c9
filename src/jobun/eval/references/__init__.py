"""Scoring the resolver on labelled references, and training its learned steps."""
