"""From a question to an `Answer`, and the faces that show one."""
