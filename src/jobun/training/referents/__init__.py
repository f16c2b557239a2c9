"""Fits the resolver's learned steps, and compares them by cross-validation."""
