"""Sound to scored transcripts. Importing this loads no sound library."""

from assistant.hearing.errors import HearingError
from assistant.hearing.recogniser import Recogniser

__all__ = ["HearingError", "Recogniser"]
