"""Second thoughts on a transcript.

Whisper writes what is common: « en Fosec », « le plus dit », « un descend ». Words of the table
that sound the same are proposed in their place. Whisper, who has the sound, and the table's
language model score them together.
"""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from assistant.hearing.hints import Hints
from assistant.hearing.language_model import LanguageModel, language_model
from assistant.hearing.proposals import proposals
from assistant.transcripts import Transcript

Judge = Callable[[str, list[str]], list[float]]
"""How much likelier each of some texts is than another, by the sound."""

_MOST_CHANGES = 3
_RANKING_WEIGHT, _PROPOSAL_WEIGHT = 0.4, 0.65  # The language model's, against Whisper's.
_LARGEST_GAIN = 5.0
_AS_LONG = 0.75


def respelt(transcripts: list[Transcript], hints: Hints, judge: Judge) -> list[Transcript]:
    """Add the likely respellings of the best transcript, again and again while one of them wins."""
    model = language_model(hints)
    transcripts = _best_of_each_text(_reranked(transcripts, model))
    for _ in range(_MOST_CHANGES):
        best = transcripts[0]
        proposed, usual = proposals(best.text, hints), model.score(best.text)
        texts = [proposal.applied_to(best.text) for proposal in proposed]
        by_sound = judge(best.text, texts)
        gains = [
            it.trust * heard + it.bonus + _PROPOSAL_WEIGHT * (model.score(text) - usual)
            for it, text, heard in zip(proposed, texts, by_sound, strict=True)
        ]
        rivals = list(transcripts)
        for proposal, gain in zip(proposed, gains, strict=True):
            # A winner changes every transcript, so that their other disagreements still count.
            rivals += [
                replace(transcript, text=text, score=transcript.score + gain, respelt=True)
                for transcript in (transcripts if gain == max(gains) > 0 else [best])
                if (text := proposal.applied_to(transcript.text)) != transcript.text
            ]
        transcripts = _best_of_each_text(rivals)
        if transcripts[0].text == best.text:
            break
    return transcripts


def _reranked(transcripts: list[Transcript], model: LanguageModel) -> Iterator[Transcript]:
    """Only texts of like length are compared: of talk on other matters, less would always win."""
    first = transcripts[0].text
    usual = model.score(first)
    for transcript in transcripts:
        gain = _RANKING_WEIGHT * (model.score(transcript.text) - usual)
        shorter, longer = sorted((len(first), len(transcript.text)))
        most = _LARGEST_GAIN if shorter >= _AS_LONG * longer else 0
        yield replace(transcript, score=transcript.score + max(-most, min(gain, most)))


def _best_of_each_text(transcripts: Iterable[Transcript]) -> list[Transcript]:
    by_text: dict[str, Transcript] = {}
    for transcript in sorted(transcripts, key=lambda transcript: -transcript.score):
        by_text.setdefault(transcript.text, transcript)
    return list(by_text.values())
