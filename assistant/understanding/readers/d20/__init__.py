"""What is said in games of levels, saves, rests and hit points."""

from collections.abc import Iterator

from assistant.understanding.candidates import Candidate
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.d20 import sheets, spells, strikes, upkeep


def read_d20(sentence: Sentence) -> Iterator[Candidate]:
    game = sentence.definition
    if game.attack and game.gauges:
        yield from sheets.read_weapons(sentence)
        yield from strikes.read_damage_roll(sentence)
        yield from spells.read_spell(sentence)
    if game.attack and game.attack.against:
        yield from sheets.read_level(sentence)
        yield from sheets.read_slots(sentence)
        yield from sheets.read_proficiencies(sentence)
        yield from sheets.read_defence(sentence)
        yield from sheets.read_worked_out(sentence)
    if game.damage_kinds:
        yield from sheets.read_resistances(sentence)
    if game.rests or game.recovery.potions or game.recovery.pool:
        yield from upkeep.read_recovery(sentence)
    if game.improvement:
        yield from upkeep.read_improvement(sentence)
