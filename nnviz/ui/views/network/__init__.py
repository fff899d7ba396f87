"""The picture of the network: where things go (`layout`), how they look, and how they respond."""
