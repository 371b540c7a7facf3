"""What a sentence says of a roll beyond its trait: modifiers, a score, a die, a margin."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from assistant.understanding.clauses.people import Party, helpers, parties
from assistant.understanding.lexicon.phrases import UNSTATED
from assistant.understanding.lexicon.senses import (
    DETERMINERS,
    PADDING,
    SIGNED,
    SUBJECTS,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.rolls.game_dice import (
    added_dice,
    faces_after,
    loss_of,
    source_of,
)
from assistant.understanding.readers.rolls.numbers import role_of
from assistant.understanding.readers.rolls.spending import amounts_spent
from assistant.understanding.readers.rolls.traits import Mention
from rules.check import BARE, Check, Modifier
from rules.sheet import split_field

_HELPERS = "helpers"
_HELP = Sense.HELPS | Sense.HELPED_BY
_WITHIN_REASON = PADDING | SUBJECTS | Sense.BE | Sense.HAVE | Sense.CHARACTER | Sense.ME | Sense.OF
_ONE_HELPER = SUBJECTS | DETERMINERS | Sense.CHARACTER | Sense.SOMEONE | Sense.INDEFINITE
_BEFORE_ITS_FIGURE = PADDING | Sense.PAUSE | Sense.CHARACTER
_AROUND_OR = PADDING | Sense.OR | Sense.TOWARD | Sense.PAUSE
_SHORTEST_GUESSED_SITUATION = 6
_TEAMS = range(2, 10)  # « À trois » is a head count, not a score.


class Detail(Struct):
    """One thing said. `sense` is SITUATION for any modifier, and NUMBER for one left over."""

    piece: Piece
    sense: Sense
    number: int = 0
    modifier: Modifier = Modifier()
    either: tuple[int, ...] = ()  # For OR: the modifiers between which it hesitates.
    faces: tuple[int, ...] = ()  # For DECLARED, if each die was said.


def details(sentence: Sentence, traits: Sequence[Mention], everyone: list[Party]) -> list[Detail]:
    edges = {piece.index for mention in traits for piece in (mention.first, mention.last)}
    found: list[Detail] = []
    taken = amounts_spent(sentence)
    for piece in sentence.pieces:
        if piece in taken or (Sense.USE in piece and piece.numbers):
            continue
        if own := _of_the_game(piece, sentence):
            found.append(own)
        elif Sense.DECLARED in piece and (more := faces_after(piece, sentence)):
            faces, taken = tuple(each.signed for each in (piece, *more)), [*taken, *more]
            found.append(Detail(piece, Sense.DECLARED, piece.number, faces=faces))
        elif piece.among(SIGNED):
            found.append(
                Detail(piece, Sense.SITUATION, modifier=Modifier(BARE, value=piece.signed))
            )
        elif Sense.SITUATION in piece:
            if not (_is_beside_the_point(piece, traits, sentence) or is_at_stake(piece, sentence)):
                found += _situation(piece, sentence)
        elif piece.among(_HELP):
            found += _help(piece, everyone, sentence)
        elif _is_a_head_count(piece, sentence):
            found.append(
                Detail(piece, Sense.SITUATION, modifier=Modifier(_HELPERS, piece.number - 1))
            )
        elif Sense.DOUBLED in piece:
            found.append(Detail(piece, Sense.DECLARED, 11 * piece.number))
        elif piece.numbers and (sense := role_of(piece, edges, sentence)):
            if sense in SIGNED:
                value = -piece.number if sense is Sense.MINUS else piece.number
                found.append(Detail(piece, Sense.SITUATION, modifier=Modifier(BARE, value=value)))
            else:
                found.append(Detail(piece, sense, piece.number))
    return _without_rivals(_with_values(found, sentence), sentence)


def is_at_stake(piece: Piece, sentence: Sentence) -> bool:
    """« JS Dex DD 12 ou entravé »: a state that failing brings does not weigh on the save."""
    link = sentence.before(piece, Sense.BE | Sense.YOU | Sense.THEY | Sense.FALL)
    is_a_state = piece.value(Sense.SITUATION) in sentence.game.lasting
    is_a_save = any(
        it.value(Sense.TRAIT) in sentence.game.saves.values() and it.index < piece.index
        for it in sentence.find(Sense.TRAIT)
    )
    return is_a_state and Sense.OR in link and is_a_save


def _of_the_game(piece: Piece, sentence: Sentence) -> Detail | None:
    """What only some games have: a number to reach, a loss, dice to add."""
    if piece.among(Sense.TARGET | Sense.DEFENCE_TARGET):
        return Detail(piece, Sense.TARGET, piece.number)
    counted = Sense.QUANTITY in piece and Sense.DIE_WORD in sentence.after(piece)
    if counted and sentence.game.counts_successes:
        return Detail(piece, Sense.SCORE, piece.number)  # « Tir, six dés ».
    if Sense.LOSS in piece:
        return Detail(piece, Sense.LOSS)
    if Sense.DIE in piece and (dice := added_dice(piece, sentence)):
        name = source_of(piece, sentence) or str(dice).removeprefix("-")
        return Detail(piece, Sense.SITUATION, modifier=Modifier(name, dice=dice))
    return None


def applied(check: Check, said: Iterable[Detail], sentence: Sentence) -> Check:
    """The check with these details. A situation counts once, and replaces one of its scale."""
    modifiers = list(check.modifiers)
    for detail in said:
        if detail.piece.denied:
            modifiers = [each for each in modifiers if not _denies(detail.modifier, each)]
            if detail.modifier.situation in sentence.game.lasting:
                modifiers.append(Modifier(detail.modifier.situation, count=0))
            continue
        match detail.sense:
            case Sense.SITUATION:
                modifiers = _with_modifier(modifiers, detail.modifier, sentence)
                if detail.modifier.situation in sentence.game.difficulties:
                    check = check if Sense.TARGET in sentence else replace(check, target=None)
            case Sense.SCORE:
                check = replace(check, score=detail.number)
            case Sense.DECLARED:
                is_sum = Sense.TOTAL in detail.piece.senses.get(Sense.DECLARED, ())
                check = replace(check, declared=detail.number, faces=detail.faces, is_total=is_sum)
            case Sense.MARGIN:
                check = replace(check, margin=detail.number)
            case Sense.TARGET:
                check = replace(check, target=detail.number)
            case Sense.LOSS:
                check = replace(check, loss=loss_of(detail.piece, sentence))
    return replace(check, modifiers=tuple(modifiers))


def is_personal(key: str, sentence: Sentence) -> bool:
    """Whether a situation is a state of someone, who may not be the one who rolls."""
    situation = sentence.game.situations.get(key)
    if situation is None or situation.given:
        return False
    hampers = bool(situation.only) and situation.value < 0
    return situation.lasting or hampers or key in sentence.game.gauges


def _is_a_head_count(piece: Piece, sentence: Sentence) -> bool:
    """« À trois ». In figures it may be a score, unless « on » says that there are several."""
    if Sense.AT not in piece or piece.number not in _TEAMS:
        return False
    in_words = not sentence.words(piece)[-1].isdigit() or sentence.context.heard
    several = sentence.has(Sense.IMPERSONAL | Sense.YOU_ALL)
    return _HELPERS in sentence.game.situations and (in_words or several)


def _denies(denied: Modifier, modifier: Modifier) -> bool:
    return modifier.situation == denied.situation and (
        denied.situation != BARE or modifier.value == denied.value
    )


def _with_modifier(modifiers: list[Modifier], new: Modifier, sentence: Sentence) -> list[Modifier]:
    if new.situation == BARE:
        return [*modifiers, new] if new.value else modifiers
    known = sentence.game.situations
    scale = known[new.situation].scale if new.situation in known else None
    for position, old in enumerate(modifiers):
        if old.situation == new.situation:
            # « Je prends mon temps, deux minutes de plus » says one thing twice.
            count = old.count if new.count == UNSTATED else new.count
            value = old.value if new.value is None else new.value
            new = replace(new, count=count, value=value, dice=new.dice or old.dice)
        elif not (scale and old.situation in known and known[old.situation].scale == scale):
            continue
        elif new.count == UNSTATED:
            return modifiers
        return [*modifiers[:position], new, *modifiers[position + 1 :]]
    return [*modifiers, new]


def _situation(piece: Piece, sentence: Sentence) -> Iterator[Detail]:
    situation = piece.value(Sense.SITUATION)
    previous = sentence.before(piece)
    if piece.guessed and len(sentence.words(piece)) < _SHORTEST_GUESSED_SITUATION:
        return  # "Phone" is not "prone".
    rule = sentence.game.situations.get(situation)
    if rule and rule.damage and _tests_no_weapon(sentence):
        return  # « Je pose la charge, Démolition » is no charge at an enemy.
    if situation in sentence.game.gauges:
        # « Je soigne une blessure », « le blessé »: someone else's.
        tended = Sense.HEAL in sentence.before(piece, DETERMINERS | Sense.OF)
        if tended or (Sense.ARTICLE in previous and not _gives_a_reason(piece, sentence)):
            return
    count = piece.number if piece.numbers else 1
    yield Detail(piece, Sense.SITUATION, modifier=Modifier(situation, count))


def _is_beside_the_point(piece: Piece, traits: Iterable[Mention], sentence: Sentence) -> bool:
    """A way to attack, in a test that is no attack: « je pose la charge, Démolition »."""
    known = sentence.game.situations.get(piece.value(Sense.SITUATION))
    named = {split_field(term[0])[0] for mention in traits for term in mention.terms}
    fighting = (*sentence.game.attack_skills, *sentence.game.defences)
    return bool(known and known.reach and named) and named.isdisjoint(fighting)


def _tests_no_weapon(sentence: Sentence) -> bool:
    skills = {split_field(piece.value(Sense.TRAIT))[0] for piece in sentence.find(Sense.TRAIT)}
    armed = sentence.has(Sense.WEAPON) or skills & {*sentence.game.melee, *sentence.game.ranged}
    return bool(skills) and not armed


def _gives_a_reason(piece: Piece, sentence: Sentence) -> bool:
    return sentence.before(piece, DETERMINERS).among(Sense.BECAUSE | Sense.ADDITION)


def _help(cue: Piece, everyone: list[Party], sentence: Sentence) -> Iterator[Detail]:
    if _HELPERS not in sentence.game.situations:
        return
    count = len(helpers(cue, everyone, sentence)) or int(cue.denied)
    if not count:
        side = sentence.rightward(cue) if Sense.HELPED_BY in cue else sentence.leftward(cue)
        for piece in side:
            if piece.among(Sense.QUANTITY | Sense.NUMBER):
                count = piece.number
                break
            someone = Sense.WORD in piece and sentence.words(piece).istitle()
            if someone or piece.among(_ONE_HELPER):
                count = 1
            elif not piece.among(PADDING | Sense.WORD | Sense.RELATIVE | Sense.NOT | Sense.BE):
                break
    if count:
        yield Detail(cue, Sense.SITUATION, modifier=Modifier(_HELPERS, count))


def _with_values(found: list[Detail], sentence: Sentence) -> list[Detail]:
    """Give each situation the number that was said as its value, and add up the helpers."""
    merged: list[Detail] = []
    for detail in found:
        last = merged[-1] if merged else None
        if last and last.sense is detail.sense is Sense.SITUATION:
            number, situation = (
                (last, detail) if last.modifier.situation == BARE else (detail, last)
            )
            valued = situation.modifier.value is not None
            if number.modifier.situation == BARE and not valued:
                if _is_value_of(number, situation, sentence) and not situation.piece.denied:
                    modifier = _valued(situation.modifier, number.modifier.value or 0, sentence)
                    merged[-1] = replace(situation, modifier=modifier)
                    continue
            elif _more_helpers(last, detail, sentence):
                last.modifier = Modifier(_HELPERS, last.modifier.count + detail.modifier.count)
                continue
        merged.append(detail)
    return merged


def _valued(modifier: Modifier, value: int, sentence: Sentence) -> Modifier:
    """« Je prends mon temps, +20 » also says for how long."""
    rule = sentence.game.situations.get(modifier.situation)
    if rule and rule.value and modifier.count == UNSTATED:
        modifier = replace(modifier, count=max(1, value // rule.value))
    return replace(modifier, value=value)


def _without_rivals(found: list[Detail], sentence: Sentence) -> list[Detail]:
    """« À -10 ou -20 » and « facile ou difficile » say that there is a modifier, not which."""
    for first, second in pairwise(found):
        gap = sentence.between(first.piece, second.piece)
        either = any_among(gap, Sense.OR) and all(piece.among(_AROUND_OR) for piece in gap)
        sizes = [_size(detail, sentence) for detail in (first, second)]
        if either and all(sizes) and not (first.piece.denied or second.piece.denied):
            rest = [detail for detail in found if detail is not first and detail is not second]
            return [*rest, Detail(first.piece, Sense.OR, either=(sizes[0], sizes[1]))]
    return found


def _size(detail: Detail, sentence: Sentence) -> int:
    """Of a bare number or a difficulty. Else 0."""
    key = detail.modifier.situation
    if key in sentence.game.difficulties:
        return sentence.game.situations[key].value
    return detail.modifier.value or 0 if key == BARE else 0


def _more_helpers(first: Detail, second: Detail, sentence: Sentence) -> bool:
    """Not « Solène me fait la courte échelle, elle m'aide »: that is the same help."""
    both = all(each.piece.among(_HELP) and not each.piece.denied for each in (first, second))
    recalled = Sense.THEY in sentence.before(second.piece)
    one, other = (helpers(it.piece, parties(sentence), sentence) for it in (first, second))
    recalled |= not set(one).isdisjoint(other)
    return both and not recalled and Sense.VERSUS not in sentence


def _is_value_of(number: Detail, situation: Detail, sentence: Sentence) -> bool:
    rule = sentence.game.situations.get(situation.modifier.situation)
    has_no_value = rule and (rule.advantage or rule.dice or rule.needs or rule.target)
    if situation.modifier.dice or has_no_value:
        return False
    value = number.modifier.value or 0
    own = rule.value * _valued(situation.modifier, value, sentence).count if rule else value
    first, second = sorted((number.piece, situation.piece), key=lambda piece: piece.index)
    gap = sentence.between(first, second)
    # « Ma muse m'aide, +10 » repeats the figure; « surpris, à -10 » adds another.
    restates = number.piece is second and all(piece.among(_BEFORE_ITS_FIGURE) for piece in gap)
    has_its_own_reason = sentence.after(second).among(Sense.BECAUSE | Sense.WORD)
    if rule and restates and value == own and not has_its_own_reason:
        return True
    if not gap:
        # « Facile +10 » repeats the figure; « à -10 surpris » adds up.
        key = situation.modifier.situation
        house = rule is None and number.piece is second
        return house or (key in sentence.game.difficulties and value == own)
    if number.piece is first:
        explains = Sense.BECAUSE in gap[0] or Sense.BRACKET in gap[0]
        weak = Sense.TOWARD in gap[0] and len(sentence.words(gap[0]).split()) == 1
        agrees = value * own >= 0 or (not weak and not situation.piece.among(_HELP))
        direct = all(piece.among(_WITHIN_REASON) for piece in gap[1:])
        return explains and direct and agrees and (not weak or value == own)
    gap = [piece for piece in gap if not piece.among(Sense.ARTICLE | Sense.TOWARD)]
    concludes = any_among(gap, Sense.SO | Sense.BRACKET)
    direct = all(piece.among(PADDING | Sense.SO | Sense.PAUSE | Sense.BE) for piece in gap)
    return concludes and direct and value * own >= 0
