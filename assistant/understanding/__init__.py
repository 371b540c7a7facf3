"""Words to a typed request: pieces, clauses, every reader's candidates, then one decision."""

from assistant.understanding.reading import read, read_any, understand

__all__ = ["read", "read_any", "understand"]
