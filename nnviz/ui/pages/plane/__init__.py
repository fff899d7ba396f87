"""Points in a plane, and the regions that a network divides it into."""
