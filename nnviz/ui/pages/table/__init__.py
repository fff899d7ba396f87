"""The Table page: a user's own table, a row at a time."""
