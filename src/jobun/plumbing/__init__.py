"""What any program needs, written once: retries, settings and spreadsheets."""
