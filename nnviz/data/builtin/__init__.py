"""The data that comes with nnviz: digits, points in a plane and truth tables."""
