"""Second thoughts on a transcript.

Whisper writes what is common: « en Fosec », « le plus dit », « un descend ». Words of the table
that sound the same are proposed in their place, and Whisper, who has the sound, scores them.
"""

from collections.abc import Callable

from msgspec.structs import replace

from assistant.hearing.homophones import respellings
from assistant.hearing.readings import Hints, Reading

Scorer = Callable[[list[str]], list[float]]

_MOST_CHANGES = 3


def respelt(readings: list[Reading], hints: Hints, score: Scorer) -> list[Reading]:
    """Add the likely respellings of the best reading, again and again while one of them wins."""
    for _ in range(_MOST_CHANGES):
        best = readings[0]
        proposals = respellings(best.text, hints)
        if not proposals:
            break
        before, *after = score([best.text, *(each.applied_to(best.text) for each in proposals)])
        gains = [new + each.worth - before for each, new in zip(proposals, after, strict=True)]
        rivals = list(readings)
        for proposal, gain in zip(proposals, gains, strict=True):
            # A winner changes every reading, so that their other disagreements still count.
            rivals += [
                replace(reading, text=text, score=reading.score + gain)
                for reading in (readings if gain == max(gains) > 0 else [best])
                if (text := proposal.applied_to(reading.text)) != reading.text
            ]
        readings = _best_of_each_text(rivals)
        if readings[0] is best:
            break
    return readings


def _best_of_each_text(readings: list[Reading]) -> list[Reading]:
    by_text: dict[str, Reading] = {}
    for reading in sorted(readings, key=lambda reading: -reading.score):
        by_text.setdefault(reading.text, reading)
    return list(by_text.values())
