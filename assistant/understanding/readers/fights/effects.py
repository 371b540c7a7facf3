"""States and modifiers that last, set or lifted; and who is out of action."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.limits import EFFECTS_PER_CHARACTER
from assistant.requests import Choice, Question, Request, Slot
from assistant.requests.fights import LiftEffects, SetEffect
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.senses import NAMING, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.lexicon.tokens import fold
from assistant.understanding.readers.fights.bearers import bearers
from assistant.understanding.readers.fights.wordings import pieces_of, said, together
from assistant.understanding.readers.rolls.traits import CLEAR, mentions
from rules.effects import OUT_OF_ACTION
from rules.sheet import LastingEffect, Until

COVER = "cover"  # The scale of that name, in a game that has one.
_DURATIONS = {
    "rounds": Until.LIFTED,
    "until_lifted": Until.LIFTED,
    "until_fight_ends": Until.FIGHT_ENDS,
    "until_next_turn": Until.NEXT_TURN,
    "until_next_roll": Until.NEXT_ROLL,
}
_ENDS = Sense.NO_LONGER | Sense.REMOVE
_BEFORE_A_STATE = PADDING | Sense.ADDITION
_SHORTEST_ROOT = 4


class _Change(Struct):
    request: Request
    pieces: Sequence[Piece]  # The first is what it is about.
    cue: str


def read_effects(sentence: Sentence) -> Iterator[Candidate]:
    sustained = list(_sustained(sentence))
    names = [piece for it in sustained for piece in it.pieces]
    states = [it for it in _situations(sentence) if it.pieces[0] not in names]
    states += [*_degreeless(sentence), *sustained]
    states += _own_states(sentence, taken=[piece for it in states for piece in it.pieces])
    changes = [*_with_modifiers(states, sentence), *_lifted(sentence, states)]
    if changes:
        yield _candidate(Intent.EFFECT, changes, sentence)
    if out := list(_out_of_action(sentence)):
        yield _candidate(Intent.OUT, out, sentence)


def degrees_of(scale: str, sentence: Sentence) -> list[str]:
    return [key for key, it in sentence.game.situations.items() if it.scale == scale]


def _candidate(intent: Intent, changes: list[_Change], sentence: Sentence) -> Candidate:
    changes.sort(key=lambda change: change.pieces[0].index)
    requests = list({repr(it.request): it.request for it in changes}.values())
    request = next((it for it in requests if isinstance(it, Question)), None) or together(requests)
    timing = said(sentence, *_DURATIONS)
    used = [piece for change in changes for piece in change.pieces]
    used += pieces_of([*timing, *said(sentence, "on_everything")])
    cues = [*{change.cue for change in changes}, *cues_that_hold(timed=timing)]
    return Candidate(intent, request, changes[0].pieces[0], used, cues)


def _setting(
    effect: LastingEffect, pieces: Sequence[Piece], cue: str, sentence: Sentence
) -> _Change:
    for found in said(sentence, *_DURATIONS):
        if effect.until is Until.LIFTED and not effect.rounds:
            rounds = found.numbers[0] if found.name == "rounds" else 0
            effect = replace(effect, until=_DURATIONS[found.name], rounds=rounds)
    request = SetEffect(bearers(pieces[0], sentence), effect)
    return _Change(request if request.who else Question(Slot.WHO, request), pieces, cue)


def _lifting(
    names: Sequence[str], pieces: Sequence[Piece], cue: str, sentence: Sentence
) -> _Change:
    who = bearers(pieces[0], sentence, even_out=True)
    request = LiftEffects(who, tuple(map(LastingEffect, names)))
    return _Change(request if who else Question(Slot.WHO, request), pieces, cue)


def _has_ended(piece: Piece, sentence: Sentence) -> bool:
    """« N'est plus à terre », « enlève-moi l'état à terre », « fin de ma défense totale »."""
    ending = pieces_of(said(sentence, "ends"))
    lead = list(sentence.leftward(piece))
    return piece.denied or any(each.among(_ENDS) or each in ending for each in lead[:4])


def _situations(sentence: Sentence) -> Iterator[_Change]:
    """Those that the game, or the table, knows."""
    known = sentence.game.situations
    lasting = (*sentence.game.lasting, *sentence.context.roster.house_situations)
    for piece in sentence.affirmed(Sense.ENDING):
        yield _lifting([piece.value(Sense.ENDING)], [piece], "ending", sentence)
    for piece in sentence.find(Sense.SITUATION):
        key = piece.value(Sense.SITUATION)
        timed = said(sentence, "rounds", "until_fight_ends") and key not in sentence.game.gauges
        if not (key in lasting or timed) or (key in known and known[key].counted):
            continue
        only_so_much = said(sentence, "only")  # « N'a plus qu'un couvert léger ».
        if _has_ended(piece, sentence) and not only_so_much:
            scale = known[key].scale if key in known else ""
            names = degrees_of(scale, sentence) if scale else [key]
            yield _lifting(names, [piece], "situation lifted", sentence)
        else:
            yield _setting(LastingEffect(key), [piece], "situation", sentence)


def _degreeless(sentence: Sentence) -> Iterator[_Change]:
    """« À couvert », with no word of how much."""
    degrees = degrees_of(COVER, sentence)
    if not degrees or any(
        it.value(Sense.SITUATION) in degrees for it in sentence.find(Sense.SITUATION)
    ):
        return
    for found in said(sentence, "leaves_cover")[:1] or said(sentence, COVER)[:1]:
        pieces = found.covered
        if found.name != COVER or _has_ended(pieces[0], sentence):
            yield _lifting(degrees, pieces, "cover lifted", sentence)
            continue
        drafts = {key: _setting(LastingEffect(key), pieces, "", sentence) for key in degrees}
        choices = tuple(Choice(key, it.request) for key, it in drafts.items())
        yield _Change(Question(Slot.CHOICE, None, choices), pieces, "cover")


def _sustained(sentence: Sentence) -> Iterator[_Change]:
    """A situation that is borne several times, each under its own name."""
    known = sentence.game.situations
    key = next((key for key, it in known.items() if it.lasting and it.counted), None)
    for found in (said(sentence, "releases") or said(sentence, "sustains"))[:1] if key else ():
        assert key is not None
        detail, pieces = _name_after(found.covered[-1], sentence)
        effect, pieces = LastingEffect(key, detail=detail), [*found.covered, *pieces]
        if found.name == "sustains" and not _has_ended(pieces[0], sentence):
            one = _setting(effect, pieces, "sustained", sentence)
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
        yield _Change(request, pieces, "released")


def _name_after(last: Piece, sentence: Sentence) -> tuple[str, list[Piece]]:
    """« … la passe Lecture des pensées sur le garde »."""
    pieces: list[Piece] = []
    timing = pieces_of(said(sentence, *_DURATIONS))
    for piece in sentence.rightward(last):
        if piece in timing or piece.among(NAMING | Sense.TOWARD | Sense.AND | Sense.FOR | Sense.I):
            break
        if pieces or not piece.among(PADDING | Sense.ADDITION | Sense.OF):
            pieces.append(piece)
    return sentence.words(pieces[0], pieces[-1]) if pieces else "", pieces


def _own_states(sentence: Sentence, taken: list[Piece]) -> list[_Change]:
    """« Sonné », « en feu »; and, with a modifier or a duration, any word: « est éblouie, -10 »."""
    listed = (found.covered for found in said(sentence, "state"))
    states = [pieces for pieces in listed if Sense.WORD not in sentence.before(pieces[0])]
    if not states and (sentence.has(SIGNED) or said(sentence, *_DURATIONS)):
        states = [[piece] for piece in sentence.find(Sense.WORD) if _describes(piece, sentence)][:1]
    taken = [*taken, *pieces_of(said(sentence, *OUT_OF_ACTION))]
    changes = []
    for pieces in states:
        name = sentence.words(pieces[0], pieces[-1]).lower()
        if pieces[0] not in taken and not _has_ended(pieces[0], sentence):
            changes.append(_setting(LastingEffect(name), pieces, "own state", sentence))
    return changes


def _describes(word: Piece, sentence: Sentence) -> bool:
    previous, following = sentence.before(word, _BEFORE_A_STATE), sentence.after(word)
    if Sense.ARTICLE in sentence.before(word) or word in pieces_of(said(sentence, *_DURATIONS)):
        return False
    if Sense.BE in previous and Sense.IMPERSONAL not in previous:
        return True
    return Sense.CHARACTER in previous and following.among(SIGNED | Sense.PAUSE)


def _with_modifiers(states: list[_Change], sentence: Sentence) -> list[_Change]:
    """A signed number is the value of the state said of the same characters, or stands alone."""
    changes = list(states)
    for number in sentence.select(SIGNED):
        if _has_ended(number, sentence) or Sense.GAUGE in sentence.after(
            number, PADDING | Sense.OF
        ):
            continue
        traits, pieces = _touched(number, sentence)
        effect = LastingEffect(value=number.signed, traits=traits)
        alone = _setting(effect, [number, *pieces], "modifier", sentence)
        state = next((it for it in reversed(changes) if _is_valued_by(it, alone)), None)
        if state is None:
            changes.append(alone)
        elif isinstance(state.request, SetEffect):
            valued = replace(state.request.effect, value=number.signed, traits=traits)
            request = replace(state.request, effect=valued)
            changes[changes.index(state)] = _Change(
                request, [*state.pieces, *alone.pieces], "valued"
            )
    return changes


def _is_valued_by(state: _Change, modifier: _Change) -> bool:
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


def _lifted(sentence: Sentence, states: list[_Change]) -> Iterator[_Change]:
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
        if (names or piece in known) and piece not in taken and _has_ended(piece, sentence):
            yield _lifting(names or [sentence.words(piece)], [piece], "own state lifted", sentence)
            return
    if taken:
        return
    everything = pieces_of(said(sentence, "all_effects"))
    for piece in everything[:1] or sentence.select(SIGNED | Sense.BONUS | Sense.PENALTY):
        if _has_ended(piece, sentence) or any_among(sentence.leftward(piece), Sense.NOT):
            patterns = (LastingEffect(value=piece.signed),) if piece.among(SIGNED) else ()
            sign = 0 if everything else (Sense.BONUS in piece) - (Sense.PENALTY in piece)
            request = LiftEffects(bearers(piece, sentence, even_out=True), patterns, sign)
            cue = (
                "modifier lifted"
                if any(sentence.context.sheet_of(it).effects for it in request.who)
                else "none to lift"
            )
            yield _Change(request, [piece, *everything], cue)
            return


def _root(word: str) -> str:
    """« Ébloui », « éblouies » and « éblouissement » are one state."""
    return stem(fold(word)).rstrip("e")[: _SHORTEST_ROOT + 2]


def _out_of_action(sentence: Sentence) -> Iterator[_Change]:
    stated: dict[object, _Change] = {}
    for found in said(sentence, *OUT_OF_ACTION, "back_in_action"):
        pieces = found.covered
        lead = list(sentence.leftward(pieces[0]))[:2]
        if len(lead) == 2 and Sense.HAVE in lead[0] and Sense.ARTICLE in lead[1]:
            continue  # « Je l'ai assommé » does not say whom.
        if found.name == "back_in_action" or _has_ended(pieces[0], sentence):
            change = _lifting(OUT_OF_ACTION, pieces, "back", sentence)
        elif any_among(lead, Sense.NOT):
            change = _lifting([found.name], pieces, "out denied", sentence)
        else:
            change = _setting(LastingEffect(found.name), pieces, "out", sentence)
        # « Pas mort, juste assommé »: the last word on someone stands.
        stated[getattr(change.request, "who", None)] = change
    return iter(stated.values())
