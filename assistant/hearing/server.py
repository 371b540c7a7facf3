"""An OpenAI-compatible transcription server, as a transcriber."""

import io
import wave

import httpx
import msgspec

from assistant.hearing.errors import HearingError
from assistant.hearing.hints import Hints
from assistant.hearing.settings import HearingSettings
from assistant.sound.samples import RATE, Samples, to_pcm
from assistant.transcripts import Transcript

_TIMEOUT = httpx.Timeout(60, connect=5)


class _Transcription(msgspec.Struct):
    text: str


class Server:
    def __init__(self, settings: HearingSettings) -> None:
        self._settings = settings
        self._client = httpx.Client(timeout=_TIMEOUT)

    def transcribe(self, samples: Samples, hints: Hints) -> list[Transcript]:
        """One transcript only: the protocol has no rivals."""
        key = self._settings.server_key
        fields = {"language": hints.language, "prompt": hints.prompt, "temperature": "0"}
        try:
            response = self._client.post(
                f"{self._settings.server.rstrip('/')}/audio/transcriptions",
                headers={"Authorization": f"Bearer {key}"} if key else {},
                data={"model": self._settings.server_model, "response_format": "json", **fields},
                files={"file": ("speech.wav", _wav(samples), "audio/wav")},
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise HearingError("hearing.server_down") from error
        if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            raise HearingError("hearing.server_key")
        try:
            answer = msgspec.json.decode(response.raise_for_status().content, type=_Transcription)
        except (httpx.HTTPStatusError, msgspec.DecodeError) as error:
            raise HearingError("hearing.server_answer", status=response.status_code) from error
        return [Transcript(answer.text.strip())]


def _wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(to_pcm(samples))
    return file.getvalue()
