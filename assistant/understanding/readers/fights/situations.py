"""The lasting situations of a game or a table that a sentence sets or lifts."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.limits import EFFECTS_PER_CHARACTER
from assistant.requests import Choice, Question, Slot, together
from assistant.requests.fights import LiftEffects, SetEffect
from assistant.understanding.lexicon.senses import NAMING, PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.common.amounts import amount_at
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.fights.bearers import bearers
from assistant.understanding.readers.fights.effect_changes import (
    COVER,
    DURATIONS,
    EffectChange,
    degrees_of,
    has_ended,
    lifting,
    setting,
)
from rules.sheet import LastingEffect


def situation_changes(sentence: Sentence) -> list[EffectChange]:
    sustained = list(_sustained(sentence))
    names = [piece for it in sustained for piece in it.pieces]
    known = [it for it in _situations(sentence) if it.pieces[0] not in names]
    return [*known, *_degreeless(sentence), *sustained]


def _situations(sentence: Sentence) -> Iterator[EffectChange]:
    """Those that the game, or the table, knows."""
    known = sentence.game.situations
    lasting = (*sentence.game.lasting, *sentence.context.roster.house_situations)
    for piece in sentence.affirmed(Sense.ENDING):
        yield lifting([piece.value(Sense.ENDING)], [piece], "ending", sentence)
    for piece in sentence.find(Sense.SITUATION):
        key = piece.value(Sense.SITUATION)
        durations = said(sentence, "rounds", "until_fight_ends", "until_next_roll")
        timed = durations and key not in sentence.game.gauges
        if not (key in lasting or timed) or (key in known and known[key].counted):
            continue
        only_so_much = said(sentence, "only")  # « N'a plus qu'un couvert léger ».
        if has_ended(piece, sentence) and not only_so_much:
            scale = known[key].scale if key in known else ""
            names = degrees_of(scale, sentence) if scale else [key]
            yield lifting(names, [piece], "situation lifted", sentence)
        else:
            effect, pieces = _as_said(key, sentence)
            yield setting(effect, [piece, *pieces], "situation", sentence)


def _as_said(key: str, sentence: Sentence) -> tuple[LastingEffect, list[Piece]]:
    """« Inspiration bardique, un d8 », « désavantage à sa prochaine attaque »."""
    situation = sentence.game.situations.get(key)
    if situation and situation.on_demand and situation.dice and (dice := sentence.find(Sense.DIE)):
        return LastingEffect(key, dice=amount_at(dice[0], sentence)[0]), dice[:1]
    if situation and not situation.lasting and (attacks := said(sentence, "on_attacks")):
        return LastingEffect(key, traits=sentence.game.attack_skills), pieces_of(attacks)
    return LastingEffect(key), []


def _degreeless(sentence: Sentence) -> Iterator[EffectChange]:
    """« À couvert », with no word of how much."""
    degrees = degrees_of(COVER, sentence)
    if not degrees or any(
        it.value(Sense.SITUATION) in degrees for it in sentence.find(Sense.SITUATION)
    ):
        return
    for found in said(sentence, "leaves_cover")[:1] or said(sentence, COVER)[:1]:
        pieces = found.covered
        if found.name != COVER or has_ended(pieces[0], sentence):
            yield lifting(degrees, pieces, "cover lifted", sentence)
            continue
        drafts = {key: setting(LastingEffect(key), pieces, "", sentence) for key in degrees}
        choices = tuple(Choice(key, it.request) for key, it in drafts.items())
        yield EffectChange(Question(Slot.CHOICE, None, choices), pieces, "cover")


def _sustained(sentence: Sentence) -> Iterator[EffectChange]:
    """A situation that is borne several times, each under its own name."""
    known = sentence.game.situations
    key = next((key for key, it in known.items() if it.lasting and it.counted), None)
    for found in (said(sentence, "releases") or said(sentence, "sustains"))[:1] if key else ():
        assert key is not None
        detail, pieces = _name_after(found.covered[-1], sentence)
        effect, pieces = LastingEffect(key, detail=detail), [*found.covered, *pieces]
        if found.name == "sustains" and not has_ended(pieces[0], sentence):
            one = setting(effect, pieces, "sustained", sentence)
            count = min(next(iter(found.numbers), 1), EFFECTS_PER_CHARACTER)
            is_clear = isinstance(one.request, SetEffect) and not detail and count > 1
            yield replace(one, request=together([one.request] * count)) if is_clear else one
            continue
        who = bearers(pieces[0], sentence)
        borne = [
            it.detail.casefold() for name in who for it in sentence.context.sheet_of(name).effects
        ]
        effect = effect if detail.casefold() in borne else LastingEffect(key)
        request = LiftEffects(who, (effect,), one=Sense.ALL not in sentence)
        yield EffectChange(request, pieces, "released")


def _name_after(last: Piece, sentence: Sentence) -> tuple[str, list[Piece]]:
    """« … la passe Lecture des pensées sur le garde »."""
    pieces: list[Piece] = []
    timing = pieces_of(said(sentence, *DURATIONS))
    for piece in sentence.rightward(last):
        if piece in timing or piece.among(NAMING | Sense.TOWARD | Sense.AND | Sense.FOR | Sense.I):
            break
        if pieces or not piece.among(PADDING | Sense.ADDITION | Sense.OF):
            pieces.append(piece)
    return sentence.words(pieces[0], pieces[-1]) if pieces else "", pieces
