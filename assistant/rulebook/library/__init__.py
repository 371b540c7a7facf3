"""The table's own books: cut into passages, indexed, and searched."""
