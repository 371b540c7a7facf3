"""A local Whisper model, as a transcriber."""

from functools import lru_cache
from pathlib import Path

from assistant.hearing.errors import HearingError
from assistant.hearing.readings import Hints, Reading
from assistant.hearing.respelling import respelt
from assistant.hearing.whisper.favour import Favour
from assistant.hearing.whisper.network import Network
from assistant.hearing.whisper.search import Branch, Search
from assistant.hearing.whisper.vocabulary import Vocabulary
from assistant.sound.samples import RATE, Samples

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
        self._favour = lru_cache(maxsize=64)(self._favour_for)

    def transcribe(self, samples: Samples, hints: Hints) -> list[Reading]:
        search = Search(
            self._network.listen(samples), self._vocabulary, self._favour(hints.phrases)
        )
        opening = self._vocabulary.opening(hints.prompt, hints.language)
        branches = search.run(opening, _SPARE_TOKENS + _TOKENS_PER_SECOND * len(samples) // RATE)
        readings = [self._reading(branch) for branch in branches]
        return readings and respelt(readings, hints, search.score)

    def _reading(self, branch: Branch) -> Reading:
        clarity = branch.chance / len(branch.tokens)
        return Reading(self._vocabulary.decode(branch.tokens), branch.score, clarity)

    def _favour_for(self, phrases: tuple[str, ...]) -> Favour:
        spellings = {form for phrase in phrases for form in (phrase, phrase.lower())}
        return Favour(map(self._vocabulary.encode, spellings))
