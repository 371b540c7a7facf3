"""A local model, as a transcriber."""

import os
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from assistant.hearing.errors import HearingError
from assistant.hearing.hints import Hints
from assistant.hearing.local.families import family_of
from assistant.hearing.local.fusion import Fusion
from assistant.hearing.local.phrase_bias import PhraseBias
from assistant.hearing.local.search import Branch, TranscriptSearch
from assistant.hearing.respelling import respelt
from assistant.plain_text import capitalised
from assistant.sound.samples import RATE, Samples
from assistant.transcripts import Transcript

_SPARE_TOKENS = 10
_LONGEST_ANSWER_SECONDS = 2.6  # With the silence around it.
_TOKENS_OF_AN_ANSWER = 10  # What its log-probability is spread over, to tell how clear it was.
_ORDER_SECONDS = 4
_USEFUL_CORES = 8


class LocalModel:
    def __init__(self, folder: Path, gpu: bool) -> None:
        try:
            self._family = family_of(folder)
            self._vocabulary = self._family.vocabulary(folder)
            self._network = self._family.network(folder, gpu)
        except (AttributeError, TypeError, MemoryError) as error:
            # A library's interface has changed, or the machine is full: a new copy would fail too.
            raise HearingError("hearing.cannot_load", cause=repr(error)) from error
        except Exception as error:  # Neither library has a narrower base for its errors.
            raise HearingError("hearing.damaged", folder=folder) from error
        self._bias = lru_cache(maxsize=64)(self._bias_for)

    def transcribe(self, samples: Samples, hints: Hints) -> list[Transcript]:
        answers = hints.answers if len(samples) <= _LONGEST_ANSWER_SECONDS * RATE else None
        prompt = (answers and answers.prompt) or hints.prompt
        opening = self._vocabulary.opening(prompt, hints.language)
        tree = self._network.listen(samples, opening)
        fusion = Fusion(hints, self._family.per_letter)
        search = TranscriptSearch(tree, self._vocabulary, self._bias(hints.phrases), fusion)
        branches = search.run(_SPARE_TOKENS + self._family.tokens_per_second * len(samples) // RATE)
        found = [self._transcript(branch) for branch in branches]
        if answers:
            found += _scored(answers.spellings, answers.bonus, search)
        elif found:
            found = respelt(found, hints, search.gains, self._family.trust)
        return sorted(found, key=lambda transcript: -transcript.score)

    def encoding_seconds(self) -> float:
        """For an order of ordinary length. It goes by processor time, so that load is no matter."""
        start = time.process_time()
        self._network.encode(np.zeros(_ORDER_SECONDS * RATE, np.float32))
        return (time.process_time() - start) / min(os.cpu_count() or 1, _USEFUL_CORES)

    def _transcript(self, branch: Branch) -> Transcript:
        clarity = branch.chance / len(branch.tokens)
        return Transcript(self._vocabulary.decode(branch.tokens), branch.score, clarity)

    def _bias_for(self, phrases: tuple[str, ...]) -> PhraseBias:
        spellings = {form for phrase in phrases for form in (phrase, phrase.lower())}
        return PhraseBias(map(self._vocabulary.encode, spellings))


def _scored(
    answers: Sequence[Sequence[str]], bonus: float, search: TranscriptSearch
) -> list[Transcript]:
    """Each answer gets the probability of all its spellings together."""
    forms = {
        spellings[0]: {form for it in spellings for form in (it, capitalised(it))}
        for spellings in answers
    }
    chances = search.among(form for own in forms.values() for form in own)
    totals = {
        answer: float(np.logaddexp.reduce(own_chances))
        for answer, own in forms.items()
        if (own_chances := [chances[form] for form in own if form in chances])
    }
    clarity = min(0, max(totals.values(), default=0)) / _TOKENS_OF_AN_ANSWER
    return [Transcript(answer, total + bonus, clarity) for answer, total in totals.items()]
