"""The SQLite file, its tables and its upgrades."""
