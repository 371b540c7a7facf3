"""NVIDIA's Parakeet, a transducer: it reads a sound in one pass, and has no prompt."""
