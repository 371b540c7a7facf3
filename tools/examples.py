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
from assistant.understanding.context import Context, Roster
from assistant.understanding.lexicon.senses import NAMING, Sense
from assistant.understanding.preparation import prepared
from assistant.understanding.ranking import Ranked, options
from assistant.understanding.readers import rulebook
from assistant.understanding.secrecy import SECRET, signs_of_secrecy
from tools.corpus import Label, Scene, rolled_back, scenes, tables

_MAY_BE_SECRET = (Intent.ROLL, Intent.DICE, Intent.NOTE, Intent.FIGHT, Intent.HARM, Intent.RETRY)
_NOT_FOR_US = (Intent.TALK, Intent.SUPPOSE, Intent.RULE, Intent.SHOW, Intent.UNSERVED, Intent.ODDS)
_NEED_NO_SHEET = (Intent.ROLL, Intent.DICE, Intent.SHEET, Intent.ODDS)
_SHARE_VARIED = 0.2
_SHARE_MISPUNCTUATED = 0.4  # A speech model leaves most commas out.
_NO_CUES = frozenset[str]()


class Example(Struct):
    text: str
    features: set[str]
    options: list[tuple[tuple[str, ...], frozenset[str]]]  # The labels and the cues of each.
    right: list[int]
    source: str = ""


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
        message = line.message(scene.party)
        context = assistant.context_for(message)
        right = (yield from _examples(line.text, line.label, context)) if line.label else None
        if right and right.request:
            assistant.ask(message, right.request)
        elif right and right.intent is Intent.RULE:
            assistant.ask(message, rulebook.read_question(line.text, context))
        else:
            assistant.answer(message)
    for line in scene.lines:
        if line.label:
            context = assistant.context_for(line.message(scene.party))
            if right := (yield from _examples(line.text, line.label, context)):
                for variant in _variants(line.text, line.label, right, chance):
                    yield from _examples(*variant)


def _variants(
    text: str, label: Label, right: Ranked, chance: random.Random
) -> Iterator[tuple[str, Label, Context]]:
    """The same sentence typed in haste, with fewer commas, said at a new table, or overheard."""
    sentence, context = right.sentence, right.sentence.context
    hurried = re.sub(r"[,.!?]+(?= |$)", "", text).lower()
    if chance.random() < _SHARE_VARIED and hurried != text and context.addressed:
        yield hurried, label, context
    if not context.addressed and "," in text and chance.random() < _SHARE_MISPUNCTUATED:
        yield re.sub(", ", lambda _: chance.choice((", ", " ", " ")), text), label, context
    needs_no_table = label.intent in _NEED_NO_SHEET and not sentence.has(NAMING | Sense.WEAPON)
    if chance.random() < _SHARE_VARIED and needs_no_table and not context.last_roll(None):
        roster = Roster(context.roster.language, context.roster.game)
        context = Context(roster, addressed=context.addressed)
        yield text, label, context
    if context.addressed and label.intent in _NOT_FOR_US:
        yield text, Label(Intent.TALK), replace(context, addressed=False)
    elif context.addressed and _is_plainly_an_order(right):
        yield text, label, replace(context, addressed=False)


def _is_plainly_an_order(right: Ranked) -> bool:
    """« Jet de Perception à -10 » and « lance 2d10 » are orders to whomever they are said."""
    cues = right.cues
    corrects = {"cued", "bare", "whole"} <= cues
    announced = "announced" in cues or {"dice", "commanded"} <= cues or corrects
    direct = not cues.isdisjoint({"mood stated", "mood ordered"}) and "that_roll" not in cues
    return right.acts and announced and direct and "unknown here 0" in cues


def _examples(text: str, label: Label, context: Context) -> Generator[Example, None, Ranked | None]:
    """Returns the right option."""
    sentence = prepared(text, context)
    if not sentence.pieces:
        return None
    found = options(sentence)
    alike = [at for at, option in enumerate(found) if option.intent is label.intent]
    right = [at for at in alike if label.request_type in found[at].labels] or alike
    if right and len(found) > 1:
        choices = [(option.labels, option.cues) for option in found]
        yield Example(text, features.of_sentence(sentence), choices, right)
    if label.intent in _MAY_BE_SECRET:
        choices = [((), _NO_CUES), ((SECRET,), _NO_CUES)]
        yield Example(text, signs_of_secrecy(sentence), choices, [int(label.secret)])
    return found[right[0]] if right else None
