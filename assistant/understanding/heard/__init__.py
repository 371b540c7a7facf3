"""From the rival transcripts of a sound to one request, or a question."""

from assistant.understanding.heard.choosing import choose
from assistant.understanding.heard.rivals import repeats

__all__ = ["choose", "repeats"]
