"""Sound to words, and to the request that they most likely make."""

from assistant.hearing.ear import Ear
from assistant.hearing.errors import HearingError
from assistant.hearing.readings import Heard

__all__ = ["Ear", "Heard", "HearingError"]
