"""« Fais leurs tests »: an order that takes up the tests which a reply has just called for."""

from msgspec.structs import replace

from assistant.requests import Question, Request, Slot, together
from assistant.requests.rolls import Attempt, Move, Roll
from assistant.understanding.context import DueTest
from assistant.understanding.lexicon.senses import DETERMINERS, Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.lexicon.tokens import looks_plural
from rules.check import Check

_WORDS_BESIDE_THE_ORDER = 2


def as_due(request: Request, sentence: Sentence) -> Request | None:
    """The tests that are due, if they are what the order means. It may lack who, or which."""
    lacks_a_trait = isinstance(request, Question) and request.slot is Slot.TRAIT
    trial = request.draft if isinstance(request, Question) and lacks_a_trait else request
    if not isinstance(trial, Roll | Move) or not sentence.is_plain(but_for=_WORDS_BESIDE_THE_ORDER):
        return None
    checks = {each.who or sentence.context.speaker: each.check for each in trial.attempts}
    noun, check = _known_test(sentence), trial.attempts[0].check
    is_all_it_says = (check.traits or isinstance(trial, Move)) and sentence.is_plain()
    if not (noun or is_all_it_says or (None in checks and isinstance(trial, Move))):
        return None
    due = [it for it in sentence.context.due_tests() if _fits(it, trial, sentence)]
    if None in checks:
        checks = {it.who: check for it in due if it.entry == due[0].entry}
    owed = {who: [it.move for it in due if it.who == who] for who in checks}
    if not (owed and all(owed.values())):
        return None
    several = noun and looks_plural(sentence.words(noun), sentence.lexicon.language)
    attempts: dict[str, list[Attempt]] = {}
    for who, moves in owed.items():
        for move in moves if several else moves[:1]:
            attempt = Attempt(who, replace(checks[who], traits=(), times=1))
            attempts.setdefault(move, []).append(attempt)
    return together([Move(tuple(each), move) for move, each in attempts.items()])


def _known_test(sentence: Sentence) -> Piece | None:
    """« Son test », « les jets », and not « un test »."""
    for noun in sentence.select(Sense.ROLL | Sense.REPEATS):
        determiner = sentence.before(noun, Sense.ORDINAL | Sense.FILLER)
        if determiner.among(DETERMINERS | Sense.BOTH) and Sense.INDEFINITE not in determiner:
            return noun
    return None


def _fits(due: DueTest, trial: Roll | Move, sentence: Sentence) -> bool:
    if isinstance(trial, Move):
        return due.move == trial.move
    test = sentence.definition.named_tests[due.move]
    ways = (Check(), Check(test.traits), Check(test.traits, test.times))
    return all(
        Check(each.check.traits, each.check.times, score=each.check.score) in ways
        for each in trial.attempts
    )
