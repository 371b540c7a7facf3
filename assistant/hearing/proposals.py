"""Other words for some of a transcript's, which the model is then asked to judge."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from assistant.hearing.hints import Hints
from assistant.hearing.language_model import language_model
from assistant.hearing.sound_alikes import Change, changes
from assistant.hearing.words import Word
from assistant.plain_text import capitalised
from locales import data

_MOST_BY_SOUND = 4
_MOST_WITHOUT_COMMAS = 2


class Proposal(Struct, frozen=True):
    written: str
    meant: str
    slips: float | None = None  # The sounds that differ, if it was found by its sound.
    known: bool = False  # Models often make this mistake.

    def applied_to(self, text: str) -> str:
        """Everywhere, since a model repeats its own mistakes."""

        def meant(found: re.Match[str]) -> str:
            return self.meant if found.start() else capitalised(self.meant)

        return re.sub(rf"\b{re.escape(self.written)}\b", meant, text, flags=re.IGNORECASE)


def proposals(text: str, hints: Hints) -> list[Proposal]:
    by_sound = islice(_distinct(_by_sound(text, hints), text), _MOST_BY_SOUND)
    found = chain(_known_slips(text, hints.language), _heard_before(text, hints), by_sound)
    return list(_distinct(found, text))


def _distinct(found: Iterable[Proposal], text: str) -> Iterator[Proposal]:
    seen = {text.lower()}
    for proposal in found:
        if (changed := proposal.applied_to(text).lower()) not in seen:
            seen.add(changed)
            yield proposal


def _known_slips(text: str, language: str) -> Iterator[Proposal]:
    for written, meant in data(language, "hearing")["slips"]:
        if found := re.search(written, text):
            yield Proposal(found[0], found.expand(meant), known=True)


def _heard_before(text: str, hints: Hints) -> Iterator[Proposal]:
    """Wherever the first model wrote other words."""
    ours, theirs = (list(re.finditer(r"\w+(?:'\w+)*", it)) for it in (text, hints.first_heard))
    matcher = SequenceMatcher(a=[it[0].lower() for it in ours], b=[it[0].lower() for it in theirs])
    for kind, start, end, other_start, other_end in matcher.get_opcodes():
        if kind == "replace":
            written = text[ours[start].start() : ours[end - 1].end()]
            meant = hints.first_heard[theirs[other_start].start() : theirs[other_end - 1].end()]
            yield Proposal(written, meant)


def _by_sound(text: str, hints: Hints) -> Iterator[Proposal]:
    """The likeliest first. The first few are also tried without the commas around them."""
    found = changes(text, language_model(hints))
    for rank, change in enumerate(sorted(found, key=lambda change: -change.gain)):
        proposal = _proposal(change, text)
        yield proposal
        if rank < _MOST_WITHOUT_COMMAS:
            before = ", " * text.endswith(", ", 0, change.old[0].start)
            after = ", " * text.startswith(", ", change.old[-1].end)
            meant = f"{before[1:]}{proposal.meant}{after[1:]}"
            yield replace(proposal, written=f"{before}{proposal.written}{after}", meant=meant)


def _proposal(change: Change, text: str) -> Proposal:
    written = text[change.old[0].start : change.old[-1].end]
    return Proposal(written, _joined(change.new), change.slips)


def _joined(words: Sequence[Word]) -> str:
    return "".join(word.text if word.elided else f"{word.text} " for word in words).strip()
