"""What every page with a network shares."""
