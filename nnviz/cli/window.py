"""`nnviz` and `nnviz screenshot`."""
