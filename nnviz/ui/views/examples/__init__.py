"""Examples and the network's answers to them, one at a time and many at once."""
