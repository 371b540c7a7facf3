"""Signs that a request was misheard, however sure of its words the model is."""

from itertools import pairwise

from assistant.requests import InTurn, Request, Several
from assistant.requests.characters import RemoveCharacter, RemoveTrait, SetScores
from assistant.requests.fights import SetEffect
from assistant.requests.rolls import Attack, Correct, Odds, Roll, RollDice, Trial
from assistant.requests.rulebook import AskRule
from assistant.understanding.clauses.subjects import is_a_name
from assistant.understanding.context import Context
from assistant.understanding.lexicon.senses import PADDING, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import fold
from locales import terms
from rules.check import Check
from rules.dice import Dice
from rules.games import GAMES
from rules.sheet import split_field

_USUAL_SIDES = {2, 3, 4, 6, 8, 10, 12, 20, 30, 100}
_SOUNDS_LIKE_ONE = 20
_MOST_STRANGE = 0.4  # Of a sentence's words.
_ASKING = Sense.QUESTION_MARK | Sense.INTERROGATIVE | Sense.EXPLAIN | Sense.RULE_TALK
# In the label of some dice, these are what is left of a term: « 3d10 plus de ».
_ARITHMETIC = Sense.SUM | Sense.LESS | Sense.ADDITION | Sense.FORBID
_BEFORE_SIGN = Sense.TRAIT | Sense.PAUSE | Sense.TOWARD
_BEFORE_BYSTANDER = (
    Sense.TOWARD | Sense.OF | Sense.FOR | Sense.VERSUS | Sense.EXCEPT | Sense.ARTICLE
)


def destroys(request: Request) -> bool:
    """Whether a mishearing would cost more than a roll."""
    if isinstance(request, Several | InTurn):
        return any(map(destroys, request.requests))
    return isinstance(request, RemoveCharacter | RemoveTrait)


def has_strange_words(sentence: Sentence) -> bool:
    """Those that nobody says at a table may be the right sounds, cut in the wrong places."""
    return any(is_a_name(word, sentence) for word in sentence.find(Sense.WORD))


def is_foreign(sentence: Sentence) -> bool:
    """A model that cannot be told the language may take an odd voice for another's."""
    strange = sum(is_a_name(word, sentence) for word in sentence.find(Sense.WORD))
    return strange > _MOST_STRANGE * sum(token.word.isalpha() for token in sentence.tokens)


def is_suspect(request: Request, sentence: Sentence) -> bool:
    match request:
        case InTurn(requests):  # Each leaves the others' words unused, so only its figures tell.
            attempts = (each for it in requests if isinstance(it, Trial) for each in it.attempts)
            return any(_is_odd(attempt.check, sentence.context) for attempt in attempts)
        case AskRule():  # An order with a garbled word can read as a question.
            return Sense.TRAIT in sentence and not sentence.has(_ASKING)
        case SetEffect():  # Or as the condition that it mentions.
            return Sense.TRAIT in sentence
        case SetScores(_, scores) if sentence.context.pending:
            return any(it in range(sentence.game.lowest_usual_score) for it in scores.values())
        case SetScores():  # « À 60 et ensume » for « à soixante et un sur ma… ».
            ends = (sentence.after(piece, Sense.AND) for piece in sentence.find(Sense.AT))
            return any(Sense.WORD in end for end in ends)
        case RollDice(dice, label):
            terms_lost = (sentence.words(piece) in label for piece in sentence.select(_ARITHMETIC))
            return _are_odd(dice) or any(terms_lost)
        case Attack((own, *others)) if own.check.declared is None and any(
            other.check.declared is not None for other in others
        ):  # « Sur le garde 12 au dé » has lost its comma.
            return True
        case Correct(_, trial) | Odds(trial):
            return is_suspect(trial, sentence)
        case Roll() if (
            _drops_a_word(request, sentence)
            or _drops_a_name(request, sentence)
            or _drops_a_sign(request, sentence)
            or _garbles_a_number(sentence)
            or _garbles_what_a_number_is(request, sentence)
        ):
            return True
    return isinstance(request, Trial) and any(
        _is_odd(attempt.check, sentence.context) for attempt in request.attempts
    )


def _are_odd(dice: Dice) -> bool:
    """Allowed, yet more often misheard than said: « 4d28 », or « plus vingt » for « plus un »."""
    sides = {pool.sides for pool in dice.pools}
    return not sides <= _USUAL_SIDES or max(sides, default=0) < abs(dice.bonus) == _SOUNDS_LIKE_ONE


def _is_odd(check: Check, context: Context) -> bool:
    """Likewise « moins six », or a skill that is in no list."""
    roster = context.roster
    game = GAMES[roster.game].terms
    if game.free_traits:
        return False
    known = {*terms(roster.language, roster.game, "traits"), *roster.traits}
    numbers = [modifier.value for modifier in check.modifiers if modifier.value]
    return (
        any(split_field(trait)[0] not in known for trait in check.traits)
        or any(abs(n) not in game.round_modifiers for n in numbers if game.modifier_step > 1)
        or check.score in range(game.lowest_usual_score)
    )


def _drops_a_word(roll: Roll, sentence: Sentence) -> bool:
    """A « malus » or a « difficulté » with no amount, or one of two traits said in a row."""
    checks = [attempt.check for attempt in roll.attempts]
    amounts = any(modifier.value for check in checks for modifier in check.modifiers)
    if not amounts and (sentence.affirmed(Sense.BONUS) or sentence.affirmed(Sense.PENALTY)):
        return True
    if Sense.TARGET_WORD in sentence and all(check.target is None for check in checks):
        return True
    rolled = {split_field(trait)[0] for check in checks for trait in check.traits}

    def is_rolled(piece: Piece) -> bool:
        return any(split_field(trait)[0] in rolled for trait in piece.senses[Sense.TRAIT])

    return any(
        sentence.after(first, Sense.PAUSE | Sense.SUM) is second
        and is_rolled(first) != is_rolled(second)
        for first, second in pairwise(sentence.affirmed(Sense.TRAIT))
    )


def _drops_a_sign(roll: Roll, sentence: Sentence) -> bool:
    """« Lames 20 », from someone whose sheet has Lames, was more likely « moins vingt »."""
    if Sense.SCORE in sentence or sentence.game.signed_scores:
        return False
    return any(
        attempt.check.score in sentence.game.usual_modifiers
        and sentence.context.sheet_of(attempt.who).scores.keys() >= set(attempt.check.traits)
        for attempt in roll.attempts
    )


def _garbles_a_number(sentence: Sentence) -> bool:
    """An unknown word stands where a number would: « à moins dit », « j'ai fait le nante »."""
    for word in sentence.find(Sense.WORD):
        cue = sentence.before(word, Sense.ARTICLE)
        if cue.among(Sense.SUM | Sense.LESS) and sentence.before(cue).among(_BEFORE_SIGN):
            return True
        if cue.among(Sense.THREW | Sense.STORY) and Sense.STOP in sentence.after(word):
            return True
    return False


def _garbles_what_a_number_is(roll: Roll, sentence: Sentence) -> bool:
    """An unknown word, then a bare number: « modédone 44 » for « mon dé donne 44 »."""
    traits = " ".join(fold(trait) for attempt in roll.attempts for trait in attempt.check.traits)
    return any(
        Sense.WORD in (word := sentence.before(piece, Sense.PAUSE | PADDING))
        and fold(sentence.words(word)) not in traits
        and Sense.PAUSE in sentence.after(piece)
        for piece in sentence.select(Sense.NUMBER | Sense.QUANTITY)
    )


def _drops_a_name(roll: Roll, sentence: Sentence) -> bool:
    """Someone who neither rolls nor is a target may be a helper, parted from their verb."""
    if sentence.has(Sense.HELPS | Sense.HELPED_BY):
        return not any(attempt.check.modifiers for attempt in roll.attempts)
    rollers = {attempt.who or sentence.context.speaker for attempt in roll.attempts}
    return any(
        rollers.isdisjoint(piece.senses[Sense.CHARACTER])
        and not sentence.before(piece).among(_BEFORE_BYSTANDER)
        for piece in sentence.affirmed(Sense.CHARACTER)
    )
