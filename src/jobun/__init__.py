"""Jobun answers questions about Japanese law with the statute's own words."""
