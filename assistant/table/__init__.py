"""The table: its state, its rights, its journal, and carrying requests out."""
