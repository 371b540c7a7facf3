"""Orders to roll a test, and questions about its odds."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests.rolls import Roll
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import helpers_named
from assistant.understanding.lexicon.senses import (
    DETAILS,
    MODIFYING,
    NAMING,
    ORDERING,
    SIGNED,
    Sense,
)
from assistant.understanding.lexicon.sentence import Piece, Sentence, any_among
from assistant.understanding.readers.common.spans import muted
from assistant.understanding.readers.rolls.bonuses import attack_on_nobody
from assistant.understanding.readers.rolls.collective import against_passive, as_a_group
from assistant.understanding.readers.rolls.due import as_due
from assistant.understanding.readers.rolls.game_dice import is_the_games_own
from assistant.understanding.readers.rolls.opposing import against_earlier
from assistant.understanding.readers.rolls.resistance import with_resistance
from assistant.understanding.readers.rolls.story import without_other_talk
from assistant.understanding.readers.rolls.threats import threat_in
from assistant.understanding.readers.rolls.traits import Mention, fills_a_gap, mentions, strongest
from assistant.understanding.readers.rolls.trials import read_trial

# What stands for the skill in an order that names none, the most telling first.
_SIGNS_OF_A_TEST = (
    *(Sense.MOVE, Sense.SLASH, Sense.ROLL, Sense.OPPOSED, Sense.SCORE, Sense.DECLARED),
    *(Sense.ODDS, Sense.REPEATS, Sense.ORDER, Sense.PLUS, Sense.MINUS, Sense.SITUATION),
)
_OF_A_DUE_TEST = Sense.TRAIT | Sense.TIMES | Sense.REPEATS | Sense.ENDING


def read_tests(sentence: Sentence) -> Iterator[Candidate]:
    best = strongest(mentions(sentence))
    anchor = _anchor(best, sentence)
    if anchor is None or fills_a_gap(sentence):
        return
    threat, threatening = threat_in(sentence) or (None, [])
    order = muted(threatening, without_other_talk(anchor, sentence))
    traits = mentions(order)
    own_dice = [die for die in sentence.find(Sense.DIE) if is_the_tests_own(die, sentence)]
    own_dice += sentence.find(Sense.LOSS)
    used = [*helpers_named(sentence), *own_dice, *(mention.last for mention in best)]
    cues = [*(best[0].cues if best else ["no trait"]), *manner_cues(anchor, sentence)]
    request = with_resistance(read_trial(order, traits), order)
    if threat and isinstance(request, Roll):
        request, used = replace(request, threat=threat), [*used, *threatening]
    elif due := as_due(request, order):
        request, used, cues = due, [*used, *sentence.select(_OF_A_DUE_TEST)], [*cues, "due"]
    elif opposed := against_earlier(order):
        request, cues = opposed, [*cues, "against an earlier roll"]
    if passive := against_passive(sentence, lambda rest: read_trial(rest, mentions(rest))):
        request, used = passive[0], [*used, *passive[1]]
    yield Candidate(Intent.ROLL, as_a_group(request, sentence), anchor, used, cues)
    if Sense.ODDS in sentence:
        listed = [mention for mention in traits if not mention.free]
        yield Candidate(Intent.ODDS, read_trial(order, listed, odds=True), anchor, used, cues)


def is_the_tests_own(die: Piece, sentence: Sentence) -> bool:
    """« Perception, un d100 ». With a bonus, as in « 1d20+5 », it is the whole sum instead."""
    summed = sentence.game.takes_target and sentence.after(die).among(SIGNED)
    return is_the_games_own(die, sentence) and not summed


def _anchor(best: list[Mention], sentence: Sentence) -> Piece | None:
    if Sense.MOVE in sentence:
        return sentence.find(Sense.MOVE)[0]
    if best:
        return best[0].first
    if cue := attack_on_nobody(sentence):
        return cue
    return next((piece for sense in _SIGNS_OF_A_TEST for piece in sentence.find(sense)), None)


def manner_cues(anchor: Piece, sentence: Sentence) -> list[str]:
    """How the order is put."""
    lead, own = list(sentence.leftward(anchor)), sentence.around(anchor, Sense.STOP)
    noun = next((piece for piece in lead if Sense.ROLL in piece), None)
    determiner = sentence.before(noun or anchor, Sense.FILLER)
    return cues_that_hold(
        ordered=any_among(lead, ORDERING),
        commanded=any_among(lead, Sense.ORDER),
        a_roll=noun and Sense.INDEFINITE in determiner,
        that_roll=noun and determiner.among(Sense.MY | Sense.YOUR | Sense.THEIR),
        named=any_among(own, NAMING),
        modified=any_among(own, MODIFYING),
        detailed=any_among(own, DETAILS - MODIFYING - {Sense.NUMBER}),
        against=any_among(own, Sense.VERSUS | Sense.OPPOSED),
        attacks=any_among(own, Sense.ATTACK | Sense.WEAPON),
        move=Sense.MOVE in anchor,
    )
