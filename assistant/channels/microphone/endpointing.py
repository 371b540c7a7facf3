"""Decides when to transcribe, and when what was said is over. Time is counted in sound.

Transcription starts at each lull. Its result is kept if the lull grows into a pause; if speech
resumes, the whole phrase is heard again, so that a hesitation cuts nothing.
"""

import re
from collections.abc import Callable, Collection

from assistant.channels.microphone.capture import Chunk
from assistant.requests import Chatter, NotUnderstood
from assistant.requests.table import Help
from assistant.sound.samples import RATE
from assistant.transcripts import Heard

# All in seconds.
LULL = 0.19
LEAD_IN = 0.5  # Kept from before the first word, whose start is soft.
STALE = 6.0  # Speech that has waited so long is skipped, so a slow machine catches up.
_ON_TIME = 0.1
_STRIDE = 4.0  # Talk with no pause is heard at least this often.
_CONTEXT = 7.0  # Of chatter, which may yet turn out to be the start of an order.
_LEAST_CONTEXT = 2.5
_LONGEST_SENTENCE = 10.0
_STOP_REACH = 1.0  # From a gap to the full stop that it may be.
_SETTLED = 4.0  # An order stands once so much more talk has changed nothing in it.
_LONGEST = 28.0
_SHUN_GAP, _SHUN_AT_MOST = 0.5, 5.0

_SENTENCE_END = re.compile(r"[.!?] ")
_BYTES_PER_SECOND = 2 * RATE


def _size(seconds: float) -> int:
    return 2 * round(seconds * RATE)


class Endpointer:
    """`hear` must change nothing: most of its results are thrown away. With the sound, it is given
    what Souffleur was saying at the time.

    With `crowded`, talk may go on past an order without any pause.
    """

    def __init__(
        self,
        hear: Callable[[bytes, str], Heard],
        pause: float,
        hanging_words: Callable[[], Collection[str]],
        *,
        crowded: bool = True,
    ) -> None:
        self._hear = hear
        self._pause = pause
        self._hanging_words = hanging_words
        self._crowded = crowded
        self._sound = bytearray()
        self._heard: Heard | None = None
        self._quiet = 0.0
        self._shunning = 0.0
        # Places in the sound.
        self._voiced_to = 0
        self._heard_to = 0
        self._unchanged_from = 0
        self._gaps: dict[int, float] = {}
        self._spoken_over: dict[str, int] = {}  # Our words, and the last voice heard during them.

    @property
    def open(self) -> bool:
        """Whether something was said, and is not over."""
        return self._voiced_to > 0

    def feed(self, chunk: Chunk, voiced: bool) -> Heard | None:
        """Return what was said, once it is over."""
        seconds = len(chunk.samples) / _BYTES_PER_SECOND
        if voiced and self.open and self._quiet >= LULL:
            self._gaps[len(self._sound) - _size(self._quiet / 2)] = self._quiet
        self._quiet = 0 if voiced else self._quiet + seconds
        self._sound += chunk.samples
        if self._shuns(chunk, voiced, seconds):
            self._close(len(self._sound))
        elif voiced:
            self._voiced_to = len(self._sound)
            if chunk.playback:
                self._spoken_over[chunk.playback.words] = self._voiced_to
        if not self.open:
            del self._sound[: -_size(LEAD_IN)]
            return None
        if self._should_hear(chunk.lag):
            self._hear_so_far()
        return self._finished(chunk.lag)

    def _shuns(self, chunk: Chunk, voiced: bool, seconds: float) -> bool:
        """Skipped speech takes its whole phrase with it: half an order is a wrong one."""
        if voiced and chunk.lag > STALE:
            self._shunning = _SHUN_AT_MOST
        else:
            self._shunning = 0 if self._quiet >= _SHUN_GAP else self._shunning - seconds
        return voiced and self._shunning > 0

    def _should_hear(self, lag: float) -> bool:
        unheard = (self._voiced_to - self._heard_to) / _BYTES_PER_SECOND
        stride = _STRIDE + lag if self._crowded else _LONGEST
        if self._quiet < LULL:
            return unheard >= 2 * stride
        # When running late, the next chunks already tell whether this lull is a pause.
        return unheard > 0 and (lag < _ON_TIME or self._quiet >= self._pause or unheard >= stride)

    def _hear_so_far(self) -> None:
        end = min(len(self._sound), self._voiced_to + _size(LULL))
        before = self._heard
        self._heard = self._hear(bytes(self._sound[:end]), " ".join(self._spoken_over))
        self._heard_to = end
        if before is None or before.request != self._heard.request:
            self._unchanged_from = end
        if isinstance(self._heard.request, Chatter) and end > _size(_CONTEXT):
            self._forget(self._first_sentence_end(self._heard.text, end))

    def _first_sentence_end(self, text: str, end: int) -> int:
        """Cut anywhere else, « Si vous ouvrez, ce sera Esquive » would leave an order.

        A transcript has no times: each gap is placed in it by its share of the sound.
        """
        stops = [stop.end() / len(text) for stop in _SENTENCE_END.finditer(text)]
        gaps = [place for place in self._gaps if place <= end - _size(_LEAST_CONTEXT)]
        for stop in stops:
            near = [place for place in gaps if abs(place - stop * end) < _size(_STOP_REACH)]
            if near:
                return max(near, key=self._gaps.__getitem__)
        if end < _size(_LONGEST_SENTENCE):
            return 0
        late = (place for place in gaps if place >= end - _size(_CONTEXT))
        return max(late, key=self._gaps.__getitem__, default=end - _size(_CONTEXT))

    def _finished(self, lag: float) -> Heard | None:
        heard = self._heard
        if heard is None or self._heard_to < self._voiced_to:
            return None
        if self._quiet >= self._patience(heard, lag) or self._heard_to >= _size(_LONGEST):
            self._close(self._heard_to)
            return heard
        settled = self._heard_to - self._unchanged_from >= _size(_SETTLED)
        if self._crowded and settled and not isinstance(heard.request, Chatter | NotUnderstood):
            # What followed the order may be the start of the next one.
            self._forget(self._unchanged_from)
            self._heard, self._heard_to = None, 0
            return heard
        return None

    def _patience(self, heard: Heard, lag: float) -> float:
        """The silence that ends this phrase."""
        if self._unfinished(heard):
            return 2 * self._pause
        # Sound that still waits to be read may hold more of it.
        return self._pause / 2 if heard.whole and lag < _ON_TIME else self._pause

    def _unfinished(self, heard: Heard) -> bool:
        words = re.findall(r"[\w'’-]+", heard.text.lower())
        if not words:
            return False
        if words[-1] in self._hanging_words() or heard.text.endswith((",", "...", "…")):
            return True
        # Such as a name, even ours, said before thinking of the rest.
        return isinstance(heard.request, Chatter | NotUnderstood | Help) and len(words) <= 2

    def _close(self, end: int) -> None:
        self._forget(end)
        self._heard, self._voiced_to, self._heard_to = None, 0, 0

    def _forget(self, end: int) -> None:
        del self._sound[:end]
        self._voiced_to -= end
        self._heard_to -= end
        self._unchanged_from = max(0, self._unchanged_from - end)
        self._gaps = {place - end: gap for place, gap in self._gaps.items() if place > end}
        self._spoken_over = {it: to - end for it, to in self._spoken_over.items() if to > end}
