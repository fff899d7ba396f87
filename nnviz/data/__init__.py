"""Examples to learn from: the built-in sets, and readers of users' own files."""
