"""What leans on something earlier: an answer, a correction, a retry."""
