"""Question sets, their scoring, the systems compared on them, and the training of the answering models."""
