"""Running experiments: their settings, their state, the training loop and what it measures."""
