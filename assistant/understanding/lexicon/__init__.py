"""Words to pieces: folded, found in the vocabulary, and cleared of what is taken back."""
