"""Finding the earlier roll that a sentence points back to."""

from collections.abc import Collection, Iterator

from assistant.requests.base import Who
from assistant.requests.rolls import Attempt, Contest, Roll
from assistant.understanding import templates
from assistant.understanding.context import PastRoll
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.rolls.traits import Mention
from rules.sheet import split_field

said = templates.SetPhrases("rolls").said

_FRESH_SECONDS = 600


def is_fresh(past: PastRoll, sentence: Sentence) -> bool:
    """Whether it is the table's last roll, and a recent one."""
    latest = sentence.context.table_roll()
    return past.seconds_ago <= _FRESH_SECONDS and (latest is None or latest.entry == past.entry)


def attempts_at(
    trait: Mention | None, names: Collection[Who], sentence: Sentence
) -> Iterator[tuple[PastRoll, Attempt]]:
    """The recent tests of this trait by one of these, the latest first. With neither, any."""
    for past in sentence.context.recent_rolls():
        for attempt in past.request.attempts if isinstance(past.request, Roll | Contest) else ():
            rolled = {name for it in attempt.check.traits for name in (it, split_field(it)[0])}
            is_the_trait = trait is None or not rolled.isdisjoint(trait.terms[0])
            if is_the_trait and (not names or attempt.who in names):
                yield past, attempt


def last_opponent(who: Who, sentence: Sentence) -> Who:
    """Of a character in the opposed test that has just been rolled."""
    past = sentence.context.table_roll()
    if not (past and isinstance(past.request, Contest) and is_fresh(past, sentence)):
        return None
    first, second = (attempt.who for attempt in past.request.attempts)
    return {first: second, second: first}.get(who) or None
