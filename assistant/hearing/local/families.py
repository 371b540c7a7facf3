"""The kinds of model that can be run here, and what differs between them."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from assistant.hearing.local.tree import Tree
from assistant.hearing.local.vocabulary import Vocabulary
from assistant.hearing.parakeet import conversion as parakeet_conversion
from assistant.hearing.parakeet import network as parakeet
from assistant.hearing.parakeet.vocabulary import ParakeetVocabulary
from assistant.hearing.respelling import Trust
from assistant.hearing.whisper import conversion as whisper_conversion
from assistant.hearing.whisper import network as whisper
from assistant.hearing.whisper.vocabulary import WhisperVocabulary
from assistant.sound.samples import Samples


class Network(Protocol):
    def encode(self, samples: Samples) -> object: ...

    def listen(self, samples: Samples, opening: list[int]) -> Tree: ...


class Family(Struct, frozen=True):
    convert: Callable[[Path, Path, bool], None]
    vocabulary: Callable[[Path], Vocabulary]
    network: Callable[[Path, bool], Network]
    tokens_per_second: int  # More than the quickest talker needs.
    per_letter: float  # See `Fusion`.
    trust: Trust


FAMILIES = {
    "parakeet_tdt": Family(
        parakeet_conversion.convert,
        ParakeetVocabulary,
        parakeet.Network,
        tokens_per_second=12,
        per_letter=0.35,
        trust=Trust(share=0.2, share_per_slip=0.15, bonus=0, cost_per_slip=1.5, known_slip=4),
    ),
    "whisper": Family(
        whisper_conversion.convert,
        WhisperVocabulary,
        whisper.Network,
        tokens_per_second=8,
        per_letter=0.4,
        trust=Trust(share=0.7, share_per_slip=0.2, bonus=2, cost_per_slip=1, known_slip=6),
    ),
}


def family_of(folder: Path) -> Family:
    """Of a model as published, or as converted."""
    return FAMILIES[json.loads((folder / "config.json").read_bytes())["model_type"]]
