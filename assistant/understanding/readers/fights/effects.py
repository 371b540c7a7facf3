"""States and modifiers that last, set or lifted; and who is out of action."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Question, together
from assistant.requests.fights import LiftEffects, SetEffect
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.senses import PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_of
from assistant.understanding.readers.fights.bearers import bearers
from assistant.understanding.readers.fights.effect_changes import (
    DURATIONS,
    EffectChange,
    has_ended,
    lifting,
    setting,
)
from assistant.understanding.readers.fights.situations import situation_changes
from assistant.understanding.readers.rolls.details import is_at_stake
from assistant.understanding.readers.rolls.traits import CLEAR, mentions
from rules.effects import OUT_OF_ACTION
from rules.sheet import LastingEffect

_BEFORE_A_STATE = PADDING | Sense.ADDITION
_SHORTEST_ROOT = 4


def read_effects(sentence: Sentence) -> Iterator[Candidate]:
    if any(is_at_stake(piece, sentence) for piece in sentence.find(Sense.SITUATION)):
        return  # The save comes first.
    states = situation_changes(sentence)
    states += _own_states(sentence, taken=[piece for it in states for piece in it.pieces])
    changes = [*_with_modifiers(states, sentence), *_lifted(sentence, states)]
    if changes:
        yield _candidate(Intent.EFFECT, changes, sentence)
    if out := list(_out_of_action(sentence)):
        yield _candidate(Intent.OUT, out, sentence)


def _candidate(intent: Intent, changes: list[EffectChange], sentence: Sentence) -> Candidate:
    changes.sort(key=lambda change: change.pieces[0].index)
    requests = list({repr(it.request): it.request for it in changes}.values())
    request = next((it for it in requests if isinstance(it, Question)), None) or together(requests)
    timing = said(sentence, *DURATIONS)
    used = [piece for change in changes for piece in change.pieces]
    used += pieces_of([*timing, *said(sentence, "on_everything")])
    cues = [*{change.cue for change in changes}, *cues_that_hold(timed=timing)]
    return Candidate(intent, request, changes[0].pieces[0], used, cues)


def _own_states(sentence: Sentence, taken: list[Piece]) -> list[EffectChange]:
    """« Sonné », « en feu »; and, with a modifier or a duration, any word: « est éblouie, -10 »."""
    listed = (found.covered for found in said(sentence, "state"))
    states = [pieces for pieces in listed if Sense.WORD not in sentence.before(pieces[0])]
    if not states and (sentence.has(SIGNED) or said(sentence, *DURATIONS)):
        states = [[piece] for piece in sentence.find(Sense.WORD) if _describes(piece, sentence)][:1]
    taken = [*taken, *pieces_of(said(sentence, *OUT_OF_ACTION))]
    changes = []
    for pieces in states:
        name = sentence.words(pieces[0], pieces[-1]).lower()
        if pieces[0] not in taken and not has_ended(pieces[0], sentence):
            changes.append(setting(LastingEffect(name), pieces, "own state", sentence))
    return changes


def _describes(word: Piece, sentence: Sentence) -> bool:
    previous, following = sentence.before(word, _BEFORE_A_STATE), sentence.after(word)
    if Sense.ARTICLE in sentence.before(word) or word in pieces_of(said(sentence, *DURATIONS)):
        return False
    if Sense.BE in previous and Sense.IMPERSONAL not in previous:
        return True
    return Sense.CHARACTER in previous and following.among(SIGNED | Sense.PAUSE)


def _with_modifiers(states: list[EffectChange], sentence: Sentence) -> list[EffectChange]:
    """A signed number is the value of the state said of the same characters, or stands alone."""
    changes = list(states)
    # « A +1 en Discrétion » gives a score, unless it is for a time.
    timed = sentence.game.signed_scores and said(sentence, *DURATIONS)
    for number in sentence.select(SIGNED | Sense.HAS_SCORE if timed else SIGNED):
        if has_ended(number, sentence) or Sense.GAUGE in sentence.after(number, PADDING | Sense.OF):
            continue
        traits, pieces = _touched(number, sentence)
        effect = LastingEffect(value=number.signed, traits=traits)
        alone = setting(effect, [number, *pieces], "modifier", sentence)
        state = next((it for it in reversed(changes) if _is_valued_by(it, alone)), None)
        if state is None:
            changes.append(alone)
        elif isinstance(state.request, SetEffect):
            valued = replace(state.request.effect, value=number.signed, traits=traits)
            request = replace(state.request, effect=valued)
            changes[changes.index(state)] = EffectChange(
                request, [*state.pieces, *alone.pieces], "valued"
            )
    return changes


def _is_valued_by(state: EffectChange, modifier: EffectChange) -> bool:
    first, second = state.request, modifier.request
    if not (isinstance(first, SetEffect) and isinstance(second, SetEffect)):
        return False
    return first.effect.value is None and second.who in (first.who, (None,))


def _touched(number: Piece, sentence: Sentence) -> tuple[tuple[str, ...], list[Piece]]:
    """The traits that a modifier is for: those named after it, or else anywhere."""
    named = [it for it in mentions(sentence) if not (it.free or it.verb) or it.strength >= CLEAR]
    after = [it for it in named if it.first in sentence.rightward(number)]
    meant = after or (named if len(sentence.select(SIGNED)) == 1 else [])
    traits = [trait for it in meant for term in it.terms for trait in term[:1]]
    pieces = [it.first for it in meant]
    for stat in sentence.find(Sense.STAT):
        if Sense.GAUGE not in stat and stat in sentence.around(number):
            traits, pieces = [*traits, stat.value(Sense.STAT)], [*pieces, stat]
    game = sentence.game
    kinds = {"on_shots": sorted(game.ranged), "on_attacks": sorted(game.attack_skills)}
    for found in said(sentence, *kinds):
        traits, pieces = [*traits, *kinds[found.name]], [*pieces, *found.covered]
    return tuple(dict.fromkeys(traits)), pieces


def _lifted(sentence: Sentence, states: list[EffectChange]) -> Iterator[EffectChange]:
    """By the effect's own word, by its value or its sign, or all at once."""
    taken = [
        it for state in states if isinstance(state.request, LiftEffects) for it in state.pieces
    ]
    borne = {it.name for sheet in sentence.context.sheets.values() for it in sheet.effects}
    own = sorted(borne - {"", *sentence.game.situations, *OUT_OF_ACTION})
    known = pieces_of(said(sentence, "state"))
    for piece in sentence.pieces:
        word = _root(sentence.words(piece)) if Sense.WORD in piece else ""
        names = [name for name in own if word and word in map(_root, name.split())]
        if (names or piece in known) and piece not in taken and has_ended(piece, sentence):
            yield lifting(names or [sentence.words(piece)], [piece], "own state lifted", sentence)
            return
    if taken:
        return
    everything = pieces_of(said(sentence, "all_effects"))
    for piece in everything[:1] or sentence.select(SIGNED | Sense.BONUS | Sense.PENALTY):
        if has_ended(piece, sentence) or any_among(sentence.leftward(piece), Sense.NOT):
            patterns = (LastingEffect(value=piece.signed),) if piece.among(SIGNED) else ()
            sign = 0 if everything else (Sense.BONUS in piece) - (Sense.PENALTY in piece)
            request = LiftEffects(bearers(piece, sentence, even_out=True), patterns, sign)
            cue = (
                "modifier lifted"
                if any(sentence.context.sheet_of(it).effects for it in request.who)
                else "none to lift"
            )
            yield EffectChange(request, [piece, *everything], cue)
            return


def _root(word: str) -> str:
    """« Ébloui », « éblouies » and « éblouissement » are one state."""
    return stem(fold(word)).rstrip("e")[: _SHORTEST_ROOT + 2]


def _out_of_action(sentence: Sentence) -> Iterator[EffectChange]:
    stated: dict[object, EffectChange] = {}
    for found in said(sentence, *OUT_OF_ACTION, "back_in_action"):
        pieces = found.covered
        lead = list(sentence.leftward(pieces[0]))[:2]
        if len(lead) == 2 and Sense.HAVE in lead[0] and Sense.ARTICLE in lead[1]:
            continue  # « Je l'ai assommé » does not say whom.
        if found.name == "back_in_action" or has_ended(pieces[0], sentence):
            change = lifting(OUT_OF_ACTION, pieces, "back", sentence)
        elif any_among(lead, Sense.NOT):
            change = lifting([found.name], pieces, "out denied", sentence)
        else:
            change = setting(LastingEffect(found.name), pieces, "out", sentence)
        # « Pas mort, juste assommé »: the last word on someone stands.
        stated[getattr(change.request, "who", None)] = change
    return iter(stated.values())
