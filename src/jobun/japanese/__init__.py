"""Spelling, numerals, words, phrases and the logical parts of a sentence."""
