"""How a dense layer is drawn: as edges or, straight after an image, as tiles."""
