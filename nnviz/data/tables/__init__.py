"""Users' tables: reading them, and choosing what to learn from them."""
