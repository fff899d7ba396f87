"""Opening, saving and recovering work. The readers load only when a file is opened."""
