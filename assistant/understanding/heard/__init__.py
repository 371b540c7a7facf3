"""From the rival transcripts of a sound to one request, or a question."""

from assistant.understanding.heard.choosing import choose

__all__ = ["choose"]
