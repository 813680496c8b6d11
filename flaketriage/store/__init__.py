"""The SQLite file. GitHub deletes runs, so this is the only long-term record."""
