"""The reader: a second process that builds pages from the records, so that no page can hold up a move."""
