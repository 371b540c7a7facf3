"""Questions on counters, morphs, companions, derived figures and who has the best score."""

from collections.abc import Iterator

from assistant.requests.base import Who
from assistant.requests.campaign import CompareScores, ShowCounters
from assistant.requests.characters import ShowSheet
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.clauses.people import is_masters_voice, names_in, parties
from assistant.understanding.lexicon.senses import DETERMINERS, SPEAKER, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.holders import everyone
from assistant.understanding.readers.campaign.things import (
    CLOCK,
    ROUNDS,
    Thing,
    belongings,
    is_tangible,
    known_things,
    meant_by,
    thing_from,
)
from assistant.understanding.readers.campaign.wordings import said
from assistant.understanding.readers.common.names import game_names
from assistant.understanding.readers.common.spans import pieces_in, pieces_under
from assistant.understanding.readers.rolls.traits import mentions
from rules.sheet import MORPH


def read_campaign_enquiries(sentence: Sentence) -> Iterator[Candidate]:
    yield from counters_asked(sentence)
    yield from _what_is_left(sentence)
    yield from _comparison(sentence)
    who = (_whose(sentence) or (None,))[0]
    for name in game_names("derived", sentence)[:1]:
        used = pieces_in(sentence, name.tokens)
        owned = "own figure" if sentence.has(SPEAKER | Sense.CHARACTER | Sense.THEIR) else "figure"
        # What is left of a limit is in the state, and asking after one gauge shows them all.
        gauges = sentence.game.gauges if Sense.REMAINS in sentence else ()
        request = ShowSheet(who, next(iter(gauges), name.key))
        yield Candidate(Intent.SHOW, request, used[0], used, [owned])
    if sentence.definition.morphs and (bodies := said(sentence, "body")):
        yield bodies[0].candidate(Intent.SHOW, ShowSheet(who, MORPH))
    if (companions := sentence.find(Sense.COMPANION)) and not mentions(sentence):
        yield Candidate(Intent.SHOW, ShowSheet(who), companions[0], cues=["companion"])


def counters_asked(sentence: Sentence) -> Iterator[Candidate]:
    asked = said(sentence, "how_many")
    things = [thing for thing in known_things(sentence) if thing.kind != ROUNDS]
    things = things or [it for found in asked if (it := thing_from(found.tokens.stop, sentence))]
    things = [thing for thing in things if thing.kind != ROUNDS] or _sought(sentence)
    whole = said(sentence, "inventory", "gear", "favour")
    is_a_pool = things and all(Sense.GAUGE in it for it in pieces_under(sentence, *things))
    if is_a_pool or not (things or whole):
        return
    who = _whose(sentence)
    if any(thing.of_the_table for thing in things) or said(sentence, "who_has"):
        who = ()
    elif (
        not who
        and (sentence.has(SPEAKER) or sentence.context.speaker)
        and not is_masters_voice(sentence)
    ):
        who = (None,)
    names = [name for it in things for name in meant_by(it, next(iter(who), None), sentence)]
    is_anothers = things and things[0].kind == "held" and names[0] not in belongings(None, sentence)
    if who == (None,) and is_anothers and not sentence.has(SPEAKER | Sense.HOW_MUCH):
        who = ()
    if not things and said(sentence, "favour"):
        names = list(sentence.definition.reputations)
    used = pieces_under(
        sentence, *things, *whole, *asked, *said(sentence, CLOCK, "each", "has", "who_has")
    )
    cues = [f"shows {things[0].kind if things else whole[0].name}"]
    request = ShowCounters(who, tuple(dict.fromkeys(names)))
    yield Candidate(Intent.SHOW, request, used[0], used, cues)


def _sought(sentence: Sentence) -> list[Thing]:
    """« Qui a la carte ? », when nobody is noted as having one."""
    articles = sentence.select(DETERMINERS) if said(sentence, "who_has") else []
    things = (thing_from(article.tokens.stop, sentence) for article in articles)
    return [thing for thing in things if thing and is_tangible(thing, sentence)]


def _what_is_left(sentence: Sentence) -> Iterator[Candidate]:
    """« Il lui reste combien ? », just after a payment."""
    counter = sentence.context.last_counter
    says_no_more = sentence.is_plain() and not (Sense.GAUGE in sentence or known_things(sentence))
    if counter and Sense.HOW_MUCH in sentence and says_no_more:
        for cue in sentence.find(Sense.REMAINS)[:1]:
            request = ShowCounters(_whose(sentence) or (None,), (counter,))
            yield Candidate(
                Intent.SHOW, request, cue, sentence.find(Sense.HOW_MUCH), ["what is left"]
            )


def _comparison(sentence: Sentence) -> Iterator[Candidate]:
    traits = [(it.terms[0][0], it.first) for it in mentions(sentence) if not it.free]
    traits += [(piece.value(Sense.STAT), piece) for piece in sentence.find(Sense.STAT)]
    asked = said(sentence, "best", "worst", "each")
    if traits and (asked or Sense.EVERYONE in sentence):
        request = CompareScores(traits[0][0], bool(said(sentence, "worst")))
        used = [*pieces_in(sentence, *(it.tokens for it in asked)), *sentence.find(Sense.EVERYONE)]
        cues = [f"compares {asked[0].name if asked else 'all'}"]
        yield Candidate(Intent.SHOW, request, traits[0][1], used, cues)


def _whose(sentence: Sentence) -> tuple[Who, ...]:
    return names_in(parties(sentence)) or (everyone(sentence) if said(sentence, "each") else ())
