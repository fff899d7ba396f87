"""The file formats of other programs, one to a module."""
