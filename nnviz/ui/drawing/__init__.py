"""What custom pictures are drawn on and with."""
