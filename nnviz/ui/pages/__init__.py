"""The pages of the window. They do not import each other."""
