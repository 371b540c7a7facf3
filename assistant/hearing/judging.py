"""Choose between the rival readings of a sound, or ask."""

from assistant.hearing.readings import Heard, Reading
from assistant.understanding.context import Context


def judge(readings: list[Reading], context: Context) -> Heard:
    from assistant.understanding import understand

    return Heard(readings[0].text, understand(readings[0].text, context))
