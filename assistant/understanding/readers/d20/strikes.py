"""Damage that no attack roll leads to: a weapon's dice alone, and spells that are saved against."""

from collections.abc import Iterator

from assistant.requests import Several
from assistant.requests.rolls import Attempt, Roll, RollDice
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.d20.wordings import rules_of, said
from assistant.understanding.readers.fights.special_weapons import save_against
from assistant.understanding.readers.fights.wordings import pieces_of
from rules.check import Check
from rules.dice import Dice
from rules.sheet import Weapon

SPELL_DC = "spell_dc"


def read_damage_roll(sentence: Sentence) -> Iterator[Candidate]:
    """« Je lance les dégâts critiques de ma hache »."""
    asked, owned = said(sentence, "damage_roll"), _own_weapons(sentence)
    if not (asked and owned) or sentence.has(Sense.DIE | Sense.CHARACTER):
        return
    dice, critical = sum((it.damage for it in owned.values()), Dice()), said(sentence, "critical")
    attack = rules_of(sentence).attack
    if critical and attack and attack.critical == "double_dice":
        dice += Dice(dice.terms)
    named = [piece for piece in sentence.pieces if piece.start in owned]
    used = [*pieces_of([*asked, *critical]), *named, *sentence.find(Sense.DECLARED)]
    label = " + ".join(weapon.name for weapon in owned.values())
    yield Candidate(Intent.DICE, RollDice(dice, label), used[0], used, ["weapon's damage"])


def read_saving_spell(sentence: Sentence) -> Iterator[Candidate]:
    """« Boule de feu sur les gobelins »: they save, and its damage is rolled once for all."""
    caster = sentence.context.speaker
    targets = [name for name in names_in(parties(sentence)) if name not in (None, caster)]
    for start, spell in _own_weapons(sentence).items() if targets else ():
        if save := save_against(spell, sentence):
            stated = (piece.number for piece in sentence.find(Sense.TARGET))
            goal = next(stated, sentence.context.sheet_of(None).scores.get(SPELL_DC))
            saves = Roll(tuple(Attempt(name, Check((save,), target=goal)) for name in targets))
            request = Several((RollDice(spell.damage, spell.name), saves))
            anchor = next(piece for piece in sentence.pieces if piece.start == start)
            cues = ["attack", "armed", "target aimed at", "saving spell"]
            yield Candidate(Intent.ROLL, request, anchor, cues=cues)


def _own_weapons(sentence: Sentence) -> dict[int, Weapon]:
    """Those of the speaker's that are named, by where their name starts."""
    owned = sentence.context.sheet_of(None).weapons
    return {
        piece.start: weapon
        for piece in sentence.find(Sense.WEAPON)
        for weapon in owned
        if weapon.name in piece.senses[Sense.WEAPON]
    }
