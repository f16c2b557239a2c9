"""A library in a folder: laws and links in SQLite, search in Tantivy."""
