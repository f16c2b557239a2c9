"""One file for each source of candidates, and the pool that joins them."""
