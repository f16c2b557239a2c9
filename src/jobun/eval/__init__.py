"""Question and reference sets, metrics, baselines, reports and training."""
