"""Reading the question: its logical parts and keywords, the laws it names, and follow-ups."""
