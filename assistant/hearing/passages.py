"""From the transcripts of each passage to the transcripts of the whole sound."""

import re
from typing import Protocol

from msgspec.structs import replace

from assistant.hearing.hints import Hints
from assistant.hearing.voice_activity import SpeechPassage
from assistant.sound.samples import RATE, Samples
from assistant.transcripts import Transcript
from assistant.understanding.lexicon.tokens import fold
from locales import data

# So many words in a row from the prompt were copied, not heard. Fewer do, if they are all.
_ECHO_WORDS = 6
_LONE_ECHO_WORDS = 4
_LISTED_ITEMS = 6
_FEWEST_LETTERS_PER_SECOND = 9  # Talk has about 14. Under this, a sentence may be missing.
_FEWEST_WORDS_REGAINED = 3
_FEWEST_WORDS_REPEATED = 2
_LONGEST_NAME_SECONDS = 2.2  # With the silence around it.
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+")


class Transcriber(Protocol):
    def transcribe(self, samples: Samples, hints: Hints) -> list[Transcript]:
        """The likeliest transcripts of one passage, best first."""


def transcribe(
    passages: list[SpeechPassage], hints: Hints, transcriber: Transcriber
) -> list[Transcript]:
    def read(samples: Samples) -> list[Transcript]:
        transcripts = without_inventions(transcriber.transcribe(samples, hints), hints)
        if len(samples) > _LONGEST_NAME_SECONDS * RATE:  # Our name alone is the prompt's echo.
            transcripts = [it for it in transcripts if _words(it.text) != _words(hints.names[0])]
        return [with_whole_numbers(transcript, hints.language) for transcript in transcripts]

    def read_whole(passage: SpeechPassage) -> list[Transcript]:
        """Whisper may stop when the voice changes. It then gets one phrase at a time."""
        transcripts = read(passage.samples)
        text = transcripts[0].text if transcripts else ""
        expected = _FEWEST_LETTERS_PER_SECOND * len(passage.samples) / RATE
        if len(passage.phrases) == 1 or len(text) >= expected:
            return transcripts
        again = joined([read(phrase) for phrase in passage.phrases])
        regained = len(_words(again[0].text)) - len(_words(text)) if again else 0
        return again if regained >= _FEWEST_WORDS_REGAINED else transcripts

    return joined([read_whole(passage) for passage in passages])


def without_inventions(transcripts: list[Transcript], hints: Hints) -> list[Transcript]:
    """Whisper learnt from subtitles: short of words, it writes their credits, or the prompt."""
    transcripts = _without_listed_names(transcripts, hints)
    kept = [
        replace(transcript, text=_really_said(transcript.text, hints)) for transcript in transcripts
    ]
    return [transcript for transcript in kept if transcript.text] if kept and kept[0].text else []


def with_whole_numbers(transcript: Transcript, language: str) -> Transcript:
    """« Soixante et onze » comes as « 60 et 11 »."""
    for parts, whole in data(language, "hearing")["split_numbers"]:
        transcript = replace(transcript, text=re.sub(parts, whole, transcript.text))
    return transcript


def joined(passages: list[list[Transcript]]) -> list[Transcript]:
    """The best transcript of every passage, then its rivals, which each differ in one passage."""
    passages = [transcripts for transcripts in passages if transcripts]
    best = [transcripts[0] for transcripts in passages]
    rivals = [
        [*best[:index], rival, *best[index + 1 :]]
        for index, transcripts in enumerate(passages)
        for rival in transcripts[1:]
    ]
    whole = (_join(parts) for parts in (best, *rivals) if parts)
    return sorted(whole, key=lambda transcript: -transcript.score)


def _join(parts: list[Transcript]) -> Transcript:
    if len(parts) == 1:
        return parts[0]
    return Transcript(
        " ".join(part.text for part in parts),
        sum(part.score for part in parts),
        min(part.clarity for part in parts),
        tuple(passage for part in parts for passage in part.parts or [part]),
    )


def _without_listed_names(transcripts: list[Transcript], hints: Hints) -> list[Transcript]:
    """It may end on the prompt's names, ours first. A rival that stops at ours does not call us."""
    ours, *others = map(re.escape, hints.names)
    name = "|".join((ours, *others))
    listed = re.compile(rf"(?<=\S)[, ]+{ours}(?:, (?:{name})){{2,}}\W*$")
    if not any(listed.search(transcript.text) for transcript in transcripts):
        return transcripts
    ending = re.compile(rf"(?<=\S)[, ]+{ours}\b.*")
    return [replace(it, text=ending.sub("", it.text)) for it in transcripts]


def _really_said(text: str, hints: Hints) -> str:
    credits_ = data(hints.language, "hearing")["credits"]

    def is_invented(sentence: str) -> bool:
        words = " ".join(_words(sentence))
        is_credit = any(re.search(pattern, words) for pattern in credits_)
        return not words or is_credit or _recites(sentence, hints)

    return _once(" ".join(part for part in _SENTENCE_END.split(text) if not is_invented(part)))


def _once(text: str) -> str:
    """Whisper may write a phrase again and again, when it should stop."""
    found = list(re.finditer(r"\w+", text))
    words = [fold(word[0]) for word in found]
    for length in range(_FEWEST_WORDS_REPEATED, len(words) // 2 + 1):
        if words[length:] == words[:-length]:
            return text[: found[length].start()].rstrip(" ,")
    return text


def _recites(text: str, hints: Hints) -> bool:
    """Whether it is a run of the prompt, or its lists in another order."""
    words, prompt = _words(text), f" {' '.join(_words(hints.prompt))} "
    ours, *names = map(_words, hints.names)
    runs = (words[start : start + _ECHO_WORDS] for start in range(len(words) - _ECHO_WORDS + 1))
    items = [" ".join(_words(item)) for item in text.strip(" ,").split(",")]
    return (
        (words[:1] == ours and len(words) > 2 and set(ours).union(*names).issuperset(words))
        or (len(words) >= _LONE_ECHO_WORDS and f" {' '.join(words)} " in prompt)
        or any(f" {' '.join(run)} " in prompt for run in runs)
        or (len(items) >= _LISTED_ITEMS and all(f" {item} " in prompt for item in items))
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
