"""All that is worked out once, when a law is added."""
