"""What people ask: everyday questions for paragraphs, with an index of their own. They are never shown as law."""
