"""The games. Pure: no input or output, language, clock or global randomness."""
