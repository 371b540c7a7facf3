"""Words to a typed request: pieces, clauses, every reader's candidates, then one decision."""

from assistant.understanding.reading import read, read_any, read_one, understand

__all__ = ["read", "read_any", "read_one", "understand"]
