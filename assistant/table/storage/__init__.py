"""The SQLite store, its journal and its backups."""
