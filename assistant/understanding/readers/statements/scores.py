"""Statements that write on a sheet: « j'ai 55 en Perception »."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Choice, Question, Request, Several, Slot, together
from assistant.requests.base import Who
from assistant.requests.campaign import Count
from assistant.requests.characters import Adjust, SetScores, WriteSheet
from assistant.requests.fights import SetEffect
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.clause import clause_of
from assistant.understanding.clauses.subjects import Person
from assistant.understanding.lexicon.lexicon import SPECIALISATION
from assistant.understanding.lexicon.senses import DETERMINERS, PADDING, SIGNED, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.campaign.moves import CounterMove, moves_in
from assistant.understanding.readers.common.fight_phrases import said
from assistant.understanding.readers.common.spans import pieces_in, pieces_of
from assistant.understanding.readers.common.subjects import affected
from assistant.understanding.readers.fights.effect_changes import DURATIONS, setting
from assistant.understanding.readers.rolls.drafts import unless_absurd
from assistant.understanding.readers.rolls.traits import (
    Mention,
    fills_a_gap,
    free_name,
    mentions,
    readings,
)
from assistant.understanding.readers.statements.introductions import names_its_stat
from rules.levels import LEVEL
from rules.sheet import LastingEffect, Sheet

_WRITING = Sense.SET | Sense.HAS_SCORE | Sense.GAIN | Sense.LOSE
_LISTED = Sense.TRAIT | Sense.STAT
_MOVING = Sense.GAIN | Sense.LOSE
_BEFORE_TRAIT = PADDING | Sense.OF | Sense.IN | Sense.ADDITION
_AFTER_TRAIT = (
    _BEFORE_TRAIT | Sense.TOWARD | Sense.SET | Sense.GAIN | Sense.LOSE | Sense.BE | Sense.HAVE
) | (Sense.CHARACTER | Sense.SO | Sense.FOR | Sense.SCORE_WORD | Sense.PAUSE | Sense.POSSESSIVE)
_MOVING_POINTS = SIGNED | Sense.HEAL | Sense.SPEND | Sense.GAIN | Sense.LOSE | Sense.REMAINS


def read_scores(sentence: Sentence) -> Iterator[Candidate]:
    traits = mentions(sentence)
    if request := _specialisation(sentence, traits):
        used = sentence.find(Sense.SITUATION)[:1]
        if price := _price(sentence):
            who = next(iter(affected(traits[0].first, sentence)), None)
            paid = Count((who,), price.thing.name, -price.figure.value, relative=True)
            request = together([paid, request])
            used += pieces_in(sentence, price.figure.tokens, price.thing.tokens)
        yield Candidate(Intent.SHEET, request, traits[0].first, used, ["specialisation"])
    elif request := _scores(sentence, traits):
        number = _score_figures(sentence)[0]
        request = _for_a_time(request, number, sentence) or request
        missing = fills_a_gap(sentence)
        written = missing or _writes(number, sentence)
        # A bare number beside a skill is its score for one roll. A stat is never rolled.
        stated = sentence.has(Sense.NOT | Sense.IN) and not number.among(SIGNED)
        stated |= _is_a_list_of_bonuses(traits, sentence)
        if written or stated or sentence.has(Sense.STAT | Sense.SHEET):
            cues = cues_that_hold(score=True, written=written, unlisted=not sentence.has(_LISTED))
            cues += cues_that_hold(missing=missing)
            used = (
                [number, *pieces_of(said(sentence, *DURATIONS))]
                if isinstance(request, SetEffect)
                else []
            )
            yield Candidate(Intent.SHEET, request, number, used, cues)


def _for_a_time(request: Request, number: Piece, sentence: Sentence) -> Request | None:
    """« Ma CA passe à 15 pour 8 heures » is an effect: the sheet keeps its own figure."""
    attack = sentence.definition.attack
    if not (attack and isinstance(request, SetScores) and said(sentence, *DURATIONS)):
        return None
    (stat, figure), *others = request.scores.items()
    usual = sentence.context.sheet_of(request.who).scores.get(stat)
    if others or stat != attack.against or usual in (None, figure):
        return None
    effect = LastingEffect(
        value=figure if request.relative else figure - (usual or 0), traits=(stat,)
    )
    return setting(effect, [number], "", sentence).request


def _is_a_list_of_bonuses(traits: list[Mention], sentence: Sentence) -> bool:
    """« JS Dex +6, JS Int +3 », with no word of rolling them."""
    is_rolled = sentence.has(Sense.ORDER | Sense.VERSUS | Sense.OR | Sense.TARGET | Sense.CHARACTER)
    are_signed = all(sentence.after(it.last).among(SIGNED) for it in traits)
    return sentence.game.signed_scores and len(traits) > 1 and are_signed and not is_rolled


def _scores(sentence: Sentence, traits: list[Mention]) -> Request | None:
    stats = [
        Mention(piece, piece, (piece.senses[Sense.STAT],))
        for piece in sentence.affirmed(Sense.STAT)
        # « J'ai 3 en Audace » is the size of a pool; « je regagne 1 Audace » moves its points.
        if not (Sense.GAUGE in piece and sentence.has(_MOVING_POINTS))
    ]
    numbers = _score_figures(sentence)
    if not numbers or any(Sense.STAT not in piece for piece in sentence.find(Sense.HEALTH)):
        return None
    named = [m for m in (*traits, *stats) if len(m.terms) == 1 and m.times == 1]
    changes: dict[tuple[Who, bool], dict[str, int]] = {}
    options: list[str] = []
    for number in numbers:
        relative, value = _change(number, sentence)
        for who in affected(number, sentence) or (None,):
            scores = changes.setdefault((who, relative), {})
            # « Nyx passe à 60 en Perception, Kader à 50 » names the trait once.
            same = options if Sense.CHARACTER in sentence.before(number) and not scores else []
            if not (options := _traits_of(number, named, who, sentence, taken=scores) or same):
                return None
            if not relative and _is_a_bonus_to_defence(number, options[0], sentence):
                return None
            scores[options[0]] = value
    written = [SetScores(who, scores, relative) for (who, relative), scores in changes.items()]
    return unless_absurd(_settled(written, options, numbers, sentence), [n.number for n in numbers])


def _is_a_bonus_to_defence(number: Piece, trait: str, sentence: Sentence) -> bool:
    """« Il a +2 en CA » is no armour class of 2."""
    attack = sentence.definition.attack
    is_signed = any(sign in sentence.words(number) for sign in "+-−")
    return is_signed and attack is not None and trait == attack.against


def _score_figures(sentence: Sentence) -> list[Piece]:
    """« Niveau 4 ! J'ai 19 en Force »: a figure in a sentence of its own gives no score."""
    named = Sense.TRAIT | Sense.STAT | Sense.WORD | Sense.CHARACTER
    numbers = [it for it in sentence.pieces if it.numbers and _is_a_score(it, sentence)]
    return [it for it in numbers if any_among(sentence.around(it, Sense.STOP), named)] or numbers


def _settled(
    written: list[SetScores], options: list[str], numbers: list[Piece], sentence: Sentence
) -> Request:
    first = written[0]
    subject, context = clause_of(numbers[0], sentence).subject, sentence.context
    name = sentence.words(subject.piece) if subject.piece else ""
    newcomer = subject.person is Person.STRANGER and name.istitle()
    if newcomer and context.game_master and not context.heard:
        # A GM who types a new name makes a character.
        return WriteSheet(name, Sheet(first.scores))
    if len(written) > 1:
        return Several(tuple(written))
    if left := _what_is_left(first, sentence):
        return left
    if len(numbers) > 1 or len(options) == 1:
        return first
    value = first.scores[options[0]]
    choices = tuple(Choice(trait, replace(first, scores={trait: value})) for trait in options)
    return Question(Slot.TRAIT, None, choices)


def _what_is_left(written: SetScores, sentence: Sentence) -> Adjust | None:
    """After a loss, « j'ai 55 en SAN » or « j'ai 12 PV » gives the level now, not the maximum."""
    (gauge, level), *others = written.scores.items()
    is_rolled = gauge not in sentence.game.stats
    named = any(gauge in piece.senses[Sense.GAUGE] for piece in sentence.find(Sense.GAUGE))
    counts_down = named and (gauge in sentence.game.gauges or is_rolled)
    sheet = sentence.context.sheet_of(written.who)
    if others or written.relative or not (counts_down and gauge in sheet.scores):
        return None
    return Adjust((written.who,), gauge, "set", level) if sheet.gauge(gauge) else None


def _change(number: Piece, sentence: Sentence) -> tuple[bool, int]:
    """Whether a number moves the score rather than replace it, and its value with its sign."""
    if number.among(Sense.AT | Sense.HAS_SCORE):
        return False, number.number
    nearest_first = (*sentence.leftward(number, Sense.STOP), *sentence.rightward(number))
    verb = next((piece for piece in nearest_first if piece.among(_MOVING)), None)
    by = verb and sentence.before(number).among(_MOVING | Sense.OF | Sense.AGENT | Sense.AND)
    if not (by or number.among(SIGNED)):
        return False, number.number
    if sentence.game.signed_scores and not verb:
        return False, number.signed
    return True, -number.number if verb and Sense.LOSE in verb else number.signed


def _specialisation(sentence: Sentence, traits: list[Mention]) -> Request | None:
    """« J'ai une spécialisation en Infosec : intrusion », « j'ai 72 en Lames (couteaux) »."""
    if len(traits) != 1:
        return None
    if (first := _speciality(traits[0], sentence)) is None:
        return None
    who = next(iter(affected(traits[0].first, sentence)), None)
    trait = readings(traits[0], who, sentence)[0][0]
    given = sentence.find(Sense.HAS_SCORE)
    scores = {trait: given[0].number} if given else {}
    written = WriteSheet(who, Sheet(scores, specialisations={trait: free_name(first, sentence)[0]}))
    return unless_absurd(written, scores.values())


def _price(sentence: Sentence) -> CounterMove | None:
    """What is paid in the counter that the game's advancement draws on: « pour 5 Rez »."""
    rules = sentence.definition.advancement
    return next((it for it in moves_in(sentence) if rules and it.thing.name == rules.counter), None)


def _speciality(trait: Mention, sentence: Sentence) -> Piece | None:
    """The first word of its name, which follows the skill or the word « spécialisation »."""
    cues = [p for p in sentence.find(Sense.SITUATION) if p.value(Sense.SITUATION) == SPECIALISATION]
    stated = cues and (sentence.has(Sense.HAVE | Sense.BE) or _price(sentence))
    opener = sentence.after(trait.last)
    places = []
    if (stated and Sense.PAUSE in opener) or (
        Sense.HAS_SCORE in sentence and Sense.BRACKET in opener
    ):
        places.append(sentence.after(opener))
    if stated and cues[0].index < trait.first.index and Sense.ROLL not in sentence:
        places.append(sentence.after(cues[0], Sense.IN))
    return next((piece for piece in places if Sense.WORD in piece), None)


def _is_a_score(piece: Piece, sentence: Sentence) -> bool:
    counted = Sense.QUANTITY in piece and Sense.STAT in sentence.after(piece, _BEFORE_TRAIT)
    return not piece.denied and (counted or piece.among(SIGNED | Sense.NUMBER | Sense.SCORE))


def _writes(number: Piece, sentence: Sentence) -> bool:
    clause = sentence.around(number)
    if names_its_stat(number, sentence) and Sense.BE in sentence.before(number):
        return True  # « Je suis niveau 4 ».
    if number.among(SIGNED) and not sentence.game.signed_scores:
        return any_among(clause, Sense.GAIN | Sense.LOSE | Sense.SHEET)
    if Sense.AND in sentence.pieces[0] and number.index == 1 and Sense.IN in sentence.after(number):
        return sentence.is_plain()  # « Et 40 en Esquive ».
    owned = any_among(clause, Sense.MY | Sense.SCORE_WORD | Sense.CHARACTER)
    trait = sentence.before(number, Sense.BE | Sense.PAUSE)  # « Ma Force, c'est 75 ».
    owned |= Sense.TRAIT in trait and Sense.MY in sentence.before(trait)
    is_put_back = Sense.AT in number and any_among(clause, Sense.HEAL)  # « Remets-le à 65 ».
    stated = is_put_back or (owned and any_among(clause, Sense.BE))
    return (
        stated or any_among(clause, _WRITING) or (Sense.SHEET in sentence and Sense.SET in sentence)
    )


def _traits_of(
    number: Piece, named: list[Mention], who: Who, sentence: Sentence, taken: dict[str, int]
) -> list[str]:
    """The trait that a number is for: several, if its name fits several."""

    def options(mention: Mention) -> list[str]:
        return [reading[0] for reading in readings(mention, who, sentence)]

    is_listed = len(_score_figures(sentence)) > 1 and Sense.OF not in sentence.before(number)
    if is_listed and names_its_stat(number, sentence):
        return [LEVEL]
    following = sentence.after(
        number, _BEFORE_TRAIT | Sense.TOWARD if number.among(SIGNED) else _BEFORE_TRAIT
    )
    previous = sentence.before(number, _AFTER_TRAIT | Sense.CHOOSE)
    leads = Sense.HAS_SCORE in number or sentence.after(number).among(Sense.IN | Sense.OF)
    after = [mention for mention in named if mention.first is following]
    before = [mention for mention in named if mention.last is previous]
    for mention in (*after, *before) if leads else (*before, *after):
        if options(mention)[0] not in taken:
            return options(mention)
    lone = (
        len(named) == 1 and not taken and Sense.SET in sentence.before(number, PADDING | Sense.THEY)
    )
    if lone and Sense.AT not in number:
        return options(named[0])  # « Change ma Médecine et mets 59. »
    if leads and Sense.WORD in following:
        return [free_name(following, sentence)[0]]
    if Sense.WORD in previous and Sense.SET in sentence.before(previous, DETERMINERS):
        return [free_name(previous, sentence)[0]]
    return []
