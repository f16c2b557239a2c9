"""From a pool of candidates to their order, and the confidence in the first."""
