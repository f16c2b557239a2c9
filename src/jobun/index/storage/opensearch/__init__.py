"""A library in an OpenSearch cluster."""
