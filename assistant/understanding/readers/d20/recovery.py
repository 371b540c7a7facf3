"""A night's rest, and a healing potion."""

from collections.abc import Iterator

from assistant.requests import Question, Request
from assistant.requests.characters import Adjust
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.counters import read_counters
from assistant.understanding.readers.d20.wordings import rules_of, said
from assistant.understanding.readers.fights.wordings import together
from rules.dice import parse


def read_recovery(sentence: Sentence) -> Iterator[Candidate]:
    if (rules := rules_of(sentence).recovery) is None:
        return
    for found in said(sentence, "long_rest")[:1]:
        if request := _rest(sentence):
            yield found.candidate(Intent.HARM, request, "harm_verb")
    for found in said(sentence, "drinks")[:1] if Sense.DIE not in sentence else ():
        strength = next(iter(said(sentence, *rules.potions)), None)
        dice = parse(rules.potions[strength.name if strength else next(iter(rules.potions))])
        who = names_in(parties(sentence))[-1:] or (None,)
        healing = Adjust(who, sentence.game.gauges[0], "restore", dice)
        has_some = any("potion" in it.casefold() for it in sentence.context.sheet_of(None).counters)
        counted = [it.request for it in read_counters(sentence)] if has_some else []
        drunk = [it for it in counted if not isinstance(it, Question)][:1]
        yield found.candidate(Intent.HARM, together([*drunk, healing]), "harm_verb")


def _rest(sentence: Sentence) -> Request | None:
    """Every gauge is healed, and every pool that was drawn on is filled."""
    context = sentence.context
    names = names_in(parties(sentence)) or tuple(context.party)
    refills = [
        Adjust(spenders, pool, "restore", None)
        for pool in sentence.game.pools
        if (spenders := tuple(name for name in names if context.sheet_of(name).gauge(pool)))
    ]
    return together([Adjust(names, None, "restore", None), *refills]) if names else None
