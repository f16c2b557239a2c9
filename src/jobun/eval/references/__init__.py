"""Scoring the resolver on labelled references."""
