"""Finds what the words of a statute point to."""
