"""From the labelled sentences to choices to learn from: some options, and which are right."""

import random
import re
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from assistant.souffleur import Souffleur
from assistant.understanding import features
from assistant.understanding.candidates import Intent
from assistant.understanding.preparation import prepared
from assistant.understanding.ranking import Option, options
from assistant.understanding.readers import rulebook
from assistant.understanding.secrecy import SECRET, signs_of_secrecy
from tools.corpus import Label, Line, Scene, rolled_back, scenes, tables

_MAY_BE_SECRET = (Intent.ROLL, Intent.DICE, Intent.NOTE)
_NOT_FOR_US = (Intent.TALK, Intent.SUPPOSE, Intent.RULE, Intent.SHOW, Intent.UNSERVED, Intent.ODDS)
_SHARE_UNPUNCTUATED = 0.25


class Example(Struct):
    text: str
    source: str
    features: set[str]
    options: list[tuple[tuple[str, ...], frozenset[str]]]  # The labels and the cues of each.
    right: list[int]


def examples(paths: Iterable[Path], seed: int) -> Iterator[Example]:
    with tables() as assistant:
        for path in paths:
            chance = random.Random(f"{seed} {path.name}")
            for scene in scenes(path):
                with rolled_back(assistant):
                    for example in _played(scene, assistant, chance):
                        yield replace(example, source=path.name)


def _played(scene: Scene, assistant: Souffleur, chance: random.Random) -> Iterator[Example]:
    """What comes before is carried out as it is labelled, whatever the present weights say."""
    for line in scene.before:
        right = yield from _examples(line, scene.party, assistant)
        message = line.message(scene.party)
        if right and right.intent is Intent.RULE and right.request is None:
            assistant.ask(message, rulebook.read_question(line.text, right.sentence.context))
        elif right and right.request:
            assistant.ask(message, right.request)
        else:
            assistant.answer(message)
    for line in scene.lines:
        for variant in _variants(line, chance):
            yield from _examples(variant, scene.party, assistant)


def _variants(line: Line, chance: random.Random) -> Iterator[Line]:
    yield line
    if line.label and line.addressed and line.label.intent in _NOT_FOR_US:
        yield replace(line, label=Label(Intent.TALK), addressed=False)
    hurried = re.sub(r"[,.!?]+(?= |$)", "", line.text).lower()
    if chance.random() < _SHARE_UNPUNCTUATED and line.addressed and hurried != line.text:
        yield replace(line, text=hurried)


def _examples(
    line: Line, party: str, assistant: Souffleur
) -> Generator[Example, None, Option | None]:
    """Returns the right option."""
    if line.label is None:
        return None
    sentence = prepared(line.text, assistant.context_for(line.message(party)))
    if not sentence.pieces:
        return None
    found, said = options(sentence), features.of_sentence(sentence)
    right = _right(line.label, found)
    if right and len(found) > 1:
        yield Example(line.text, "", said, [(it.labels, it.cues) for it in found], right)
    if line.label.intent in _MAY_BE_SECRET:
        either = [((), frozenset[str]()), ((SECRET,), frozenset[str]())]
        yield Example(line.text, "", signs_of_secrecy(sentence), either, [int(line.label.secret)])
    return found[right[0]] if right else None


def _right(label: Label, found: list[Option]) -> list[int]:
    alike = [at for at, option in enumerate(found) if option.intent is label.intent]
    return [at for at in alike if label.request_type in found[at].labels] or alike
