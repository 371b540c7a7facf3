"""Character sheets from stat blocks and files."""
