"""Second thoughts on a transcript.

Whisper writes what is common: « en Fosec », « le plus dit », « un descend ». Words of the table
that sound the same are proposed in their place, and Whisper, who has the sound, scores them.
"""

from collections.abc import Callable

from msgspec.structs import replace

from assistant.hearing.hints import Hints
from assistant.hearing.homophones import respellings
from assistant.transcripts import Transcript

Scorer = Callable[[list[str]], list[float]]

_MOST_CHANGES = 3


def respelt(transcripts: list[Transcript], hints: Hints, score: Scorer) -> list[Transcript]:
    """Add the likely respellings of the best transcript, again and again while one of them wins."""
    for _ in range(_MOST_CHANGES):
        best = transcripts[0]
        proposals = respellings(best.text, hints)
        if not proposals:
            break
        before, *after = score([best.text, *(each.applied_to(best.text) for each in proposals)])
        gains = [new + each.worth - before for each, new in zip(proposals, after, strict=True)]
        rivals = list(transcripts)
        for proposal, gain in zip(proposals, gains, strict=True):
            # A winner changes every transcript, so that their other disagreements still count.
            rivals += [
                replace(transcript, text=text, score=transcript.score + gain)
                for transcript in (transcripts if gain == max(gains) > 0 else [best])
                if (text := proposal.applied_to(transcript.text)) != transcript.text
            ]
        transcripts = _best_of_each_text(rivals)
        if transcripts[0] is best:
            break
    return transcripts


def _best_of_each_text(transcripts: list[Transcript]) -> list[Transcript]:
    by_text: dict[str, Transcript] = {}
    for transcript in sorted(transcripts, key=lambda transcript: -transcript.score):
        by_text.setdefault(transcript.text, transcript)
    return list(by_text.values())
