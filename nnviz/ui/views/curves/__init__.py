"""How runs went: their curves, their log and their results."""
