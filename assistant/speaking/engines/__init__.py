"""Each engine turns words into frames of sound, and plays nothing itself."""
