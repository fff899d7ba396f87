"""Users' sets of images."""
