"""A local Whisper model, as a transcriber."""

from functools import lru_cache
from pathlib import Path

from assistant.hearing.errors import HearingError
from assistant.hearing.hints import Hints
from assistant.hearing.respelling import respelt
from assistant.hearing.whisper.network import Network
from assistant.hearing.whisper.phrase_bias import PhraseBias
from assistant.hearing.whisper.search import Branch, Search
from assistant.hearing.whisper.vocabulary import Vocabulary
from assistant.sound.samples import RATE, Samples
from assistant.transcripts import Transcript

_TOKENS_PER_SECOND = 8  # More than the quickest talker needs.
_SPARE_TOKENS = 10


class Whisper:
    def __init__(self, folder: Path, gpu: bool) -> None:
        try:
            self._vocabulary = Vocabulary(folder)
            self._network = Network(folder, gpu)
        except HearingError:
            raise
        except Exception as error:  # Neither library has a narrower base for its errors.
            raise HearingError("hearing.damaged", folder=folder) from error
        self._bias = lru_cache(maxsize=64)(self._bias_for)

    def transcribe(self, samples: Samples, hints: Hints) -> list[Transcript]:
        search = Search(self._network.listen(samples), self._vocabulary, self._bias(hints.phrases))
        opening = self._vocabulary.opening(hints.prompt, hints.language)
        branches = search.run(opening, _SPARE_TOKENS + _TOKENS_PER_SECOND * len(samples) // RATE)
        transcripts = [self._transcript(branch) for branch in branches]
        return transcripts and respelt(transcripts, hints, search.score)

    def _transcript(self, branch: Branch) -> Transcript:
        clarity = branch.chance / len(branch.tokens)
        return Transcript(self._vocabulary.decode(branch.tokens), branch.score, clarity)

    def _bias_for(self, phrases: tuple[str, ...]) -> PhraseBias:
        spellings = {form for phrase in phrases for form in (phrase, phrase.lower())}
        return PhraseBias(map(self._vocabulary.encode, spellings))
