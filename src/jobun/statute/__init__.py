"""Laws, their provisions, and the readers that make them from files."""
