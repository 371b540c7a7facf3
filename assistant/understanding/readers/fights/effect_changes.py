"""One effect that is set or lifted, with its bearers and its duration."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.requests import Question, Request, Slot
from assistant.requests.fights import LiftEffects, SetEffect
from assistant.understanding.lexicon.senses import NAMING, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.fights.bearers import bearers
from rules.effects import OUT_OF_ACTION
from rules.sheet import LastingEffect, Until

COVER = "cover"  # The scale of that name, in a game that has one.
DURATIONS = {
    "rounds": Until.LIFTED,
    "until_lifted": Until.LIFTED,
    "until_fight_ends": Until.FIGHT_ENDS,
    "until_next_turn": Until.NEXT_TURN,
    "until_next_roll": Until.NEXT_ROLL,
}
_ENDS = Sense.NO_LONGER | Sense.REMOVE


class EffectChange(Struct):
    request: Request
    pieces: Sequence[Piece]  # The first is what it is about.
    cue: str


def degrees_of(scale: str, sentence: Sentence) -> list[str]:
    return [key for key, it in sentence.game.situations.items() if it.scale == scale]


def setting(
    effect: LastingEffect, pieces: Sequence[Piece], cue: str, sentence: Sentence
) -> EffectChange:
    for found in said(sentence, *DURATIONS):
        if effect.until is Until.LIFTED and not effect.rounds:
            rounds = found.numbers[0] if found.name == "rounds" else 0
            effect = replace(effect, until=DURATIONS[found.name], rounds=rounds)
    if _ends_with_a_rest(effect, sentence):
        effect = replace(effect, until=Until.RESTED)
    request = SetEffect(bearers(pieces[0], sentence), effect)
    return EffectChange(request if request.who else Question(Slot.WHO, request), pieces, cue)


def _ends_with_a_rest(effect: LastingEffect, sentence: Sentence) -> bool:
    """« Pendant 8 heures », in a game of levels, unless it has an end of its own."""
    situation = sentence.game.situations.get(effect.name)
    if effect.rounds or effect.name in OUT_OF_ACTION or not sentence.definition.levels:
        return False
    is_endless = {effect.until, situation.until if situation else effect.until} == {Until.LIFTED}
    return is_endless and bool(said(sentence, "until_lifted") and said(sentence, "before_a_rest"))


def lifting(
    names: Sequence[str], pieces: Sequence[Piece], cue: str, sentence: Sentence
) -> EffectChange:
    who = bearers(pieces[0], sentence, even_out=True)
    if not (sentence.has(NAMING | SPEAKER) or sentence.context.speaker):
        who = _all_who_bear(names, sentence) or who
    request = LiftEffects(who, tuple(map(LastingEffect, names)))
    return EffectChange(request if who else Question(Slot.WHO, request), pieces, cue)


def _all_who_bear(names: Sequence[str], sentence: Sentence) -> tuple[str, ...]:
    """« La bénédiction prend fin ». « Il » may only stand for one."""
    sheets = sentence.context.sheets.items()
    who = tuple(name for name, it in sheets if any(e.name in names for e in it.seen_effects))
    return () if Sense.THEY in sentence and len(who) > 1 else who


def has_ended(piece: Piece, sentence: Sentence) -> bool:
    """« N'est plus à terre », « enlève-moi l'état à terre », « fin de ma défense totale »."""
    ending = pieces_of(said(sentence, "ends"))
    lead = list(sentence.leftward(piece))
    if sentence.after(piece) in pieces_of(said(sentence, "is_over")):
        return True
    return piece.denied or any(each.among(_ENDS) or each in ending for each in lead[:4])
