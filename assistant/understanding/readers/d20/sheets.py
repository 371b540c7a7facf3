"""Lines of a sheet: a weapon typed alone, proficiencies, and the figures that follow from them."""

from collections.abc import Iterator

from assistant.requests import Question, Slot, together
from assistant.requests.campaign import CompareScores
from assistant.requests.characters import SetScores, ShowSheet, WriteSheet
from assistant.sheets.statblock import read_stat_block
from assistant.sheets.statblock.resistances import resistances_in
from assistant.sheets.vocabulary import vocabulary_of
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import PADDING, SIGNED, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.d20.wordings import said
from assistant.understanding.readers.fights.bearers import bearers
from rules import levels
from rules.rulings import MissingScoreError
from rules.sheet import Resistance, Sheet

_BEFORE_A_NAME = PADDING | Sense.I | Sense.HAVE | Sense.MY | Sense.INDEFINITE


def read_weapons(sentence: Sentence) -> Iterator[Candidate]:
    """« Rapière +7 (1d8+4) », « mon attaque sournoise fait 3d6 », « Ogre : massue +6 2d8+4 »."""
    if Sense.DIE not in sentence:
        return
    first = next(piece for piece in sentence.pieces if not piece.among(_BEFORE_A_NAME))
    who, colon = None, sentence.after(first)
    if Sense.CHARACTER in first and sentence.words(colon) == ":":
        who, first = first.value(Sense.CHARACTER), sentence.after(colon)
    has_a_target = any_among(sentence.pieces[first.index :], Sense.CHARACTER)
    if has_a_target or not (who or sentence.context.speaker):
        return
    is_owned = sentence.before(first).among(_BEFORE_A_NAME) and first.index > 0
    if first.among(Sense.DIE | SIGNED | Sense.ORDER | Sense.ROLL):
        return
    asides = pieces_of(said(sentence, "to_hit", "of_damage", "deals"))
    if first in asides:
        return  # « J'ajoute le d4 » names no weapon.
    roster = sentence.context.roster
    written = read_stat_block(_as_typed(first, asides, sentence), roster.language, roster.game)
    weapons = written.sheet.weapons
    has_bonuses = all(weapon.bonus is not None for weapon in weapons)
    if written.sheet.scores or written.who or Sense.SHEET in sentence:
        return  # A whole stat block.
    words = vocabulary_of(roster.language, roster.game)
    is_evident = len(weapons) > 1 or any(words.weapon_skill(it.name) for it in weapons)
    is_new = Sense.WEAPON not in first and is_evident
    is_described = is_owned and said(sentence, "deals") and not written.unread
    if weapons and (has_bonuses or is_new or is_described):
        request = WriteSheet(who, Sheet(weapons=weapons), unread=written.unread)
        yield Candidate(Intent.SHEET, request, first, sentence.pieces, ["equipment", "weapon line"])


def _as_typed(first: Piece, asides: list[Piece], sentence: Sentence) -> str:
    """From `first` on, without the asides, or the commas that part a weapon from its figures."""
    text = sentence.text
    for piece in reversed(sentence.pieces[first.index :]):
        parts = Sense.PAUSE in piece and sentence.after(piece).among(SIGNED | Sense.DIE)
        if (piece in asides and not piece.numbers) or (parts and Sense.BRACKET not in piece):
            text = f"{text[: piece.start]} {text[piece.end :]}"
    return " ".join(text[first.start :].split())


def read_level(sentence: Sentence) -> Iterator[Candidate]:
    """« Brok est un nain guerrier niveau 5 », « vous passez tous niveau 6 »."""
    is_about_more = sentence.has(Sense.GAUGE | Sense.DIE | Sense.TRAIT) or said(sentence, "slot")
    if levels.LEVEL not in sentence.game.stats or is_about_more:
        return
    for found in said(sentence, "level")[:1]:
        names = bearers(found.covered[0], sentence)
        if request := [SetScores(who, {levels.LEVEL: found.numbers[0]}) for who in names]:
            yield found.candidate(Intent.SHEET, together(request), "score", "written")


def read_defence(sentence: Sentence) -> Iterator[Candidate]:
    """« Brok : CA 19 », whose figure anywhere else is what an attack must reach."""
    attack, pieces = sentence.definition.attack, sentence.pieces
    if not (attack and attack.against and len(pieces) == 3):
        return
    name, colon, figure = pieces
    if Sense.CHARACTER in name and sentence.words(colon) == ":" and Sense.DEFENCE_TARGET in figure:
        request = SetScores(name.value(Sense.CHARACTER), {attack.against: figure.number})
        yield Candidate(Intent.SHEET, request, figure, pieces, ["score", "written"])


def read_slots(sentence: Sentence) -> Iterator[Candidate]:
    """« 4 emplacements de niveau 1, 3 de niveau 2 et 2 de niveau 3 »."""
    listed = said(sentence, "slots")
    scores = {f"slots_{found.numbers[1]}": found.numbers[0] for found in listed}
    if by_level := said(sentence, "slots_by_level"):
        listed, scores = by_level, {f"slots_{it.numbers[0]}": it.numbers[1] for it in by_level}
    pools, named = sentence.game.pools, said(sentence, "slot")
    if named and not listed and "slots_1" in pools and Sense.GAUGE not in sentence:
        who = next(iter(names_in(parties(sentence))), None)
        yield named[0].candidate(Intent.SHOW, ShowSheet(who, "slots_1"), "state")
    if (by_level or len(listed) > 1) and named and all(key in pools for key in scores):
        used, who = pieces_of(listed), next(iter(names_in(parties(sentence))), None)
        yield Candidate(Intent.SHEET, SetScores(who, scores), used[0], used, ["score", "written"])


def read_proficiencies(sentence: Sentence) -> Iterator[Candidate]:
    """« Je maîtrise Athlétisme et les sauvegardes de Force et de Constitution »."""
    phrases = said(sentence, "proficient", "expert")
    game = sentence.definition
    if not (phrases and game.levels) or sentence.has(SIGNED | Sense.DIE):
        return
    who = next(iter(names_in(parties(sentence))), None)
    times, are_saves = {}, False
    for piece in sentence.affirmed(Sense.TRAIT):
        trait = piece.value(Sense.TRAIT)
        are_saves |= trait in sentence.game.saves.values() or Sense.SAVE in sentence
        trait = sentence.game.saves.get(trait, trait) if are_saves else trait
        earlier = [it for it in phrases if it.tokens.start < piece.tokens.start] or phrases
        if trait in game.skills and game.skills[trait].aptitude:
            times[trait] = 2 if earlier[-1].name == "expert" else 1
    if not times:
        return
    sheet, used = sentence.context.sheet_of(who), [*pieces_of(phrases), *sentence.find(Sense.TRAIT)]
    request: SetScores | Question
    try:
        scores = {it: levels.trained(it, sheet, game, times[it]) for it in times}
        request = SetScores(who, scores)
    except MissingScoreError as missing:
        request = Question(Slot.SCORE, who=who, subject=missing.trait)
    yield Candidate(Intent.SHEET, request, used[0], used, ["score", "written", "proficiencies"])


def read_worked_out(sentence: Sentence) -> Iterator[Candidate]:
    """« Les Perceptions passives du groupe »."""
    stats = sentence.definition.stats
    for piece in () if sentence.has(SPEAKER | Sense.CHARACTER) else sentence.find(Sense.STAT):
        key = piece.value(Sense.STAT)
        if key in stats and stats[key].passive:
            yield Candidate(Intent.SHOW, CompareScores(key), piece, cues=["score", "of the party"])


def read_resistances(sentence: Sentence) -> Iterator[Candidate]:
    """« Le squelette est vulnérable aux dégâts contondants », « je ne résiste plus au feu »."""
    stated = said(sentence, "resists")
    if not stated or sentence.has(Sense.NUMBER | Sense.DIE | SIGNED):
        return
    roster, first = sentence.context.roster, stated[0].covered[0]
    found = resistances_in(sentence.text, vocabulary_of(roster.language, roster.game))
    if sentence.has(Sense.NO_LONGER | Sense.NOT):
        found = dict.fromkeys(found, Resistance.NONE)
    written = [WriteSheet(who, Sheet(resistances=found)) for who in bearers(first, sentence)]
    if found and written:
        used, cues = sentence.pieces[first.index :], ["score", "written", "resistances"]
        yield Candidate(Intent.SHEET, together(written), first, used, cues)
