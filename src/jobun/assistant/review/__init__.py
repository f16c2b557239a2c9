"""A user's rules set beside the law: what to check, never a verdict."""
