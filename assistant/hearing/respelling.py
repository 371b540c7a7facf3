"""Second thoughts on a transcript.

A model writes what is common: « en Fosec », « le plus dit », « un descend ». Words of the table
that sound the same are proposed in their place. The model, which has the sound, and the table's
language model score them together.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from assistant.hearing.hints import Hints
from assistant.hearing.language_model import language_model
from assistant.hearing.proposals import Proposal, proposals
from assistant.transcripts import Transcript

Judge = Callable[[str, list[str]], list[float]]
"""How much likelier each of some texts is than another, by the sound."""

_MOST_CHANGES = 3
_LANGUAGE_WEIGHT = 0.65


class Trust(Struct, frozen=True):
    """How far to believe a model that objects to other words. It is too sure of its spelling."""

    share: float  # Of its objection, that counts when no sound differs.
    share_per_slip: float
    # Log-probabilities.
    bonus: float
    cost_per_slip: float
    known_slip: float

    def gain(self, proposal: Proposal, by_sound: float) -> float:
        if proposal.known:
            return self.share * by_sound + self.known_slip
        if proposal.slips is None:
            return by_sound
        share = min(1, self.share + self.share_per_slip * proposal.slips)
        return share * by_sound + self.bonus - self.cost_per_slip * proposal.slips


def respelt(
    transcripts: list[Transcript], hints: Hints, judge: Judge, trust: Trust
) -> list[Transcript]:
    """Add the likely respellings of the best transcript, again and again while one of them wins."""
    model = language_model(hints)
    transcripts = _best_of_each_text(transcripts)
    for _ in range(_MOST_CHANGES):
        best = transcripts[0]
        proposed, usual = proposals(best.text, hints), model.score(best.text)
        texts = [proposal.applied_to(best.text) for proposal in proposed]
        by_sound = judge(best.text, texts)
        gains = [
            trust.gain(proposal, heard) + _LANGUAGE_WEIGHT * (model.score(text) - usual)
            for proposal, text, heard in zip(proposed, texts, by_sound, strict=True)
        ]
        rivals = list(transcripts)
        for proposal, gain in zip(proposed, gains, strict=True):
            # A winner changes every transcript, so that their other disagreements still count.
            rivals += [
                replace(transcript, text=text, score=transcript.score + gain)
                for transcript in (transcripts if gain == max(gains) > 0 else [best])
                if (text := proposal.applied_to(transcript.text)) != transcript.text
            ]
        transcripts = _best_of_each_text(rivals)
        if transcripts[0].text == best.text:
            break
    return transcripts


def _best_of_each_text(transcripts: Iterable[Transcript]) -> list[Transcript]:
    by_text: dict[str, Transcript] = {}
    for transcript in sorted(transcripts, key=lambda transcript: -transcript.score):
        by_text.setdefault(transcript.text, transcript)
    return list(by_text.values())
