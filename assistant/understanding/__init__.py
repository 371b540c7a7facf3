"""Words to a typed request, in stages: tokens, pieces, repairs, then what is asked of whom."""

from assistant.understanding.reading import read, understand

__all__ = ["read", "understand"]
