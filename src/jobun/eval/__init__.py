"""Question and reference sets, metrics, baselines and reports."""
