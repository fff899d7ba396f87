"""Pictures, tables and recordings to put on slides."""
