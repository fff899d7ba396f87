"""Logic gates, by hand and by learning."""
