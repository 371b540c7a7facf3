"""Favours asked of a network, and advancement: each spends a counter on something."""

from collections.abc import Iterator

from msgspec.structs import replace

import locales
from assistant.requests import Choice, Question, Request, Several, Slot
from assistant.requests.base import Who
from assistant.requests.campaign import Advance, Count
from assistant.requests.rolls import Correct, Odds, Roll
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import names_in, parties
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Piece, Sentence
from assistant.understanding.readers.campaign.things import (
    REPUTATION,
    known_things,
    thing_from,
)
from assistant.understanding.readers.campaign.wordings import StatedNumber, figures, said, said_at
from assistant.understanding.readers.common.names import game_names, stems
from assistant.understanding.readers.common.spans import pieces_in, pieces_under
from assistant.understanding.readers.rolls.drafts import trial_of, with_checks
from assistant.understanding.readers.rolls.traits import mentions, readings
from assistant.understanding.readers.rolls.trials import read_trial
from assistant.understanding.templates import Found
from rules.check import Check, Favour
from rules.sheet import split_field, with_field


def read_favours(sentence: Sentence) -> Iterator[Candidate]:
    rules = sentence.definition.favours
    levelled = said(sentence, "favour_level") or _bare_levels(sentence)
    asked, burns = [*said(sentence, "favour"), *levelled], said(sentence, "burns")
    if rules is None or not (asked or burns):
        return
    levels = [found.numbers[0] for found in levelled]
    counted = [
        it
        for it in figures(sentence)
        if not it.article and all(it.tokens.start not in level.tokens for level in levelled)
    ]
    burnt = next(
        (it for it in counted if burns and 0 <= it.tokens.start - burns[0].tokens.stop <= 1), None
    )
    standing = next(
        (it for it in counted if it is not burnt and _counts_reputation(it, sentence)), None
    )
    skills = [
        it
        for it in sentence.find(Sense.TRAIT)
        if split_field(it.value(Sense.TRAIT))[0] == rules.skill
    ]
    phrases = [
        *asked,
        *burns,
        *known_things(sentence),
        *game_names("fields", sentence),
        burnt,
        standing,
    ]
    spans = [it.tokens for it in (*phrases, *said(sentence, "points_of")) if it]
    used = [*pieces_in(sentence, *spans), *skills]
    favour = Favour("", next(iter(levels), None), burnt.value if burnt else 0)
    yield from _on_last_roll(favour, used, sentence)
    if not (asked or skills) or not (levels or burnt or _networks_named(sentence)):
        return
    # Any one network will do, so that a sheet with several raises no question here.
    test = _as_a_plain_test(used, next(iter(_networks(None, sentence).values())), sentence)
    request = read_trial(test, mentions(test), odds=Sense.ODDS in sentence)
    if not isinstance(request, Roll | Odds):
        return
    who, choices = trial_of(request).attempts[0].who, []
    for reputation, trait in _networks(who, sentence).items():
        asking = _with_favour(request, trait, replace(favour, reputation=reputation))
        stated = standing and Count((who,), reputation, standing.value)
        choices.append(Choice(reputation, Several((stated, asking)) if stated else asking))
    read = (
        choices[0].request if len(choices) == 1 else Question(Slot.CHOICE, choices=tuple(choices))
    )
    cues = ["favour", *cues_that_hold(favour_level=levels, burns=burnt, networking=skills)]
    yield Candidate(
        Intent.ODDS if isinstance(request, Odds) else Intent.ROLL, read, used[0], used, cues
    )


def read_advancement(sentence: Sentence) -> Iterator[Candidate]:
    """« Je dépense 2 Rez pour monter Esquive de 2 », « 1 Rez pour 10 de c-rep »."""
    rules = sentence.definition.advancement
    things = [thing for thing in known_things(sentence) if thing.kind == "game"]
    currency = [thing for thing in things if rules and thing.name == rules.counter]
    if not currency:
        return
    who = next(iter(names_in(parties(sentence))), None)
    traits = [
        (readings(it, who, sentence)[0][0], it.first.tokens)
        for it in mentions(sentence)
        if not (it.free or it.verb)
    ]
    traits += [(it.value(Sense.STAT), it.tokens) for it in sentence.find(Sense.STAT)]
    traits += [
        (it.name, it.tokens)
        for it in things
        if it not in currency and said(sentence, "in_exchange")
    ]
    if not traits:
        return
    numbers = [
        it
        for it in figures(sentence)
        if not it.article
        or said_at(it.tokens.stop, sentence, "points_of")
        or thing_from(it.tokens.stop, sentence) in currency
    ]
    price = next((it for it in numbers if thing_from(it.tokens.stop, sentence) in currency), None)
    rest = [it for it in numbers if it is not price]
    goal = next((it for it in rest if said_at(it.tokens.start - 1, sentence, "to")), None)
    points = rest[0].value if rest and not goal else None
    request = Advance(
        who, traits[0][0], points, goal.value if goal else None, price.value if price else None
    )
    verbs = said(sentence, "gains", "loses", "pays", "buys", "gives", "in_exchange", "points_of")
    used = pieces_in(sentence, traits[0][1]) + pieces_under(sentence, *currency, *numbers, *verbs)
    yield Candidate(Intent.COUNTER, request, used[0], used, ["advancement"])


def _bare_levels(sentence: Sentence) -> list[Found]:
    """« Niveau 3 », said with a favour or just after one."""
    levels = said(sentence, "level")
    if not levels or said(sentence, "favour"):
        return levels
    last = sentence.context.last_roll(None)
    was_asked = last and isinstance(last.request, Roll) and last.request.attempts[0].check.favour
    return levels if was_asked and Sense.TRAIT not in sentence else []


def _on_last_roll(favour: Favour, used: list[Piece], sentence: Sentence) -> Iterator[Candidate]:
    """« Et je brûle 5 points », « c'était une faveur de niveau 2 »."""
    last = sentence.context.last_roll(None)
    if last is None or not isinstance(last.request, Roll) or not (favour.level or favour.burnt):
        return
    attempt = last.request.attempts[0]
    networks = _networks(attempt.who, sentence, among_all=True).items()
    tested = next((key for key, trait in networks if (trait,) == attempt.check.traits), None)
    if old := attempt.check.favour or (tested and Favour(tested)):
        new = Favour(old.reputation, favour.level or old.level, favour.burnt or old.burnt)
        again = _with_favour(Correct(last.entry, last.request), attempt.check.traits[0], new)
        yield Candidate(Intent.CORRECT, again, used[0], used, ["favour"])


def _with_favour(draft: Roll | Odds | Correct, trait: str, favour: Favour) -> Request:
    def change(check: Check) -> Check:
        return replace(
            check,
            traits=(trait,),
            favour=favour if favour.level is not None or favour.burnt else None,
        )

    return with_checks(draft, change)


def _counts_reputation(figure: StatedNumber, sentence: Sentence) -> bool:
    thing = thing_from(figure.tokens.stop, sentence)
    return bool(
        thing and (thing.kind == REPUTATION or thing.name in sentence.definition.reputations)
    )


def _as_a_plain_test(used: list[Piece], skill: str, sentence: Sentence) -> Sentence:
    """The sentence with its skill alone in the place of all that it says of the favour."""

    def plain(piece: Piece) -> Piece:
        if piece is used[0]:
            return replace(piece.meaning(Sense.TRAIT, skill), numbers=())
        is_idle = piece in used or piece.among(Sense.WORD | Sense.VERB | Sense.SPEND)
        return replace(piece.meaning(Sense.FILLER), numbers=()) if is_idle else piece

    return sentence.of(map(plain, sentence.pieces))


def _networks_named(sentence: Sentence) -> list[str]:
    fields = {name.key for name in game_names("fields", sentence)}
    counters = {thing.name for thing in known_things(sentence)}
    reputations = sentence.definition.reputations.items()
    return [key for key, field in reputations if key in counters or field in fields]


def _networks(who: Who, sentence: Sentence, *, among_all: bool = False) -> dict[str, str]:
    """The reputations that may be meant, each with its skill as the sheet names it."""
    game, roster, sheet = (
        sentence.definition,
        sentence.context.roster,
        sentence.context.sheet_of(who),
    )
    assert game.favours is not None
    skill, traits = game.favours.skill, {}
    for key, field in game.reputations.items():
        wordings = locales.terms(roster.language, roster.game, "fields")[field]
        alike = {stems(wording, roster.language) for wording in wordings}
        own = (
            it
            for it in sheet.matching(skill)
            if stems(split_field(it)[1], roster.language) in alike
        )
        traits[key] = next(own, with_field(skill, wordings[0]))
    held = [key for key in traits if key in sheet.counters]
    learnt = [key for key, trait in traits.items() if trait in sheet.scores]
    meant = traits if among_all else _networks_named(sentence)[:1] or held or learnt or traits
    return {key: traits[key] for key in meant}
