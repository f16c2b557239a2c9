"""Coreference: two papers' systems over annotated corpora, and the anaphors of statutes."""
