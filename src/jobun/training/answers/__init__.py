"""Fits the rankers and the confidence model."""
