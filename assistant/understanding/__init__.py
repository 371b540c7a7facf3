"""Words to a typed request, in stages: tokens, pieces, repairs, then what is asked of whom."""

from assistant.understanding.reading import pieces_of, read, understand

__all__ = ["pieces_of", "read", "understand"]
