"""Fits every shipped model, through the same code that answers."""
