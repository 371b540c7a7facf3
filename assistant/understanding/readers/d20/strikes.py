"""A weapon's dice, with no attack roll."""

from collections.abc import Iterator

from assistant.requests.characters import Adjust
from assistant.requests.rolls import RollDice
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.d20.wordings import said
from assistant.understanding.templates import Found
from rules.dice import Dice
from rules.sheet import Weapon

DAMAGE_DIE = "damage_die"


def read_damage_roll(sentence: Sentence) -> Iterator[Candidate]:
    """« Je lance les dégâts critiques de ma hache »."""
    asked, owned = said(sentence, "damage_roll"), _own_weapons(sentence)
    if asked and Sense.DIE not in sentence and DAMAGE_DIE in sentence.context.sheet_of(None).scores:
        yield _own_die(asked[0], sentence)
    if not (asked and owned) or sentence.has(Sense.DIE | Sense.CHARACTER):
        return
    dice, critical = sum((it.damage for it in owned.values()), Dice()), said(sentence, "critical")
    attack = sentence.definition.attack
    if critical and attack:
        dice = attack.on_a_critical(dice)
    named = [piece for piece in sentence.pieces if piece.start in owned]
    used = [*pieces_of([*asked, *critical]), *named, *sentence.find(Sense.DECLARED)]
    label = " + ".join(weapon.name for weapon in owned.values())
    yield Candidate(Intent.DICE, RollDice(dice, label), used[0], used, ["weapon's damage"])


def _own_die(asked: Found, sentence: Sentence) -> Candidate:
    """In a game where a character has one die for all their damage."""
    die = Dice.of(1, sentence.context.sheet_of(None).scores[DAMAGE_DIE])
    if targets := names_in(parties(sentence)):
        blow = Adjust(targets, sentence.game.gauges[0], "suffer", die, before_armour=True)
        return asked.candidate(Intent.HARM, blow, "rolled_amount", "dice on someone")
    return asked.candidate(Intent.DICE, RollDice(die), "weapon's damage")


def _own_weapons(sentence: Sentence) -> dict[int, Weapon]:
    """Those of the speaker's that are named, by where their name starts."""
    owned = sentence.context.sheet_of(None).weapons
    return {
        piece.start: weapon
        for piece in sentence.find(Sense.WEAPON)
        for weapon in owned
        if weapon.name in piece.senses[Sense.WEAPON]
    }
