"""What is said in games of levels, armour classes and hit points."""

from collections.abc import Iterator

from assistant.understanding.candidates import Candidate
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.d20 import recovery, sheets, strikes
from assistant.understanding.readers.d20.wordings import rules_of


def read_d20(sentence: Sentence) -> Iterator[Candidate]:
    attack = rules_of(sentence).attack
    if attack and attack.against:
        yield from sheets.read_weapons(sentence)
        yield from sheets.read_level(sentence)
        yield from sheets.read_slots(sentence)
        yield from sheets.read_proficiencies(sentence)
        yield from sheets.read_worked_out(sentence)
        yield from recovery.read_recovery(sentence)
        yield from strikes.read_damage_roll(sentence)
        yield from strikes.read_saving_spell(sentence)
