"""Show, diff, check and export."""
