"""The database: its schema, its writer, its index and its migrations."""
