"""Gather every reader's candidates, and give each its probability."""

from collections.abc import Iterator
from math import exp

from msgspec import Struct

from assistant.requests import NotUnderstood, Question, Request
from assistant.understanding import features, weights
from assistant.understanding.accounting import Account, account
from assistant.understanding.candidates import READ_OUTS, Candidate, Intent, cues_that_hold
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence, once_per_sentence
from assistant.understanding.overhearing import may_be_overheard
from assistant.understanding.readers import readers_for
from assistant.understanding.strangers import unless_a_stranger, unless_nobody

_UNREAD = frozenset({"unread"})
_SLASHED = (Intent.ROLL, Intent.DICE, Intent.ODDS)
_MOST_LEFT = 3


class Ranked(Struct):
    """A candidate or, with none, the chance that the sentence has this intent and was not read."""

    intent: Intent
    sentence: Sentence
    labels: tuple[str, ...]
    cues: frozenset[str] = _UNREAD
    candidate: Candidate | None = None
    account: Account | None = None
    probability: float = 0.0

    @property
    def request(self) -> Request | None:
        return self.candidate.request if self.candidate else None

    @property
    def acts(self) -> bool:
        """Whether it rolls or changes something."""
        idle = self.intent in READ_OUTS or isinstance(self.request, Question | NotUnderstood)
        return self.request is not None and not idle


@once_per_sentence
def ranked(sentence: Sentence) -> list[Ranked]:
    """The likeliest first. Their probabilities add up to 1."""
    found, words = options(sentence), features.of_sentence(sentence)
    said = weights.totals(words, weights.scale(words))
    by_cues = {cues: weights.totals(cues) for cues in {option.cues for option in found}}
    scores = []
    for option in found:
        cued = by_cues[option.cues]
        scores.append(cued[weights.ANY] + sum(said[it] + cued[it] for it in option.labels))
    best = max(scores)
    odds = [exp(score - best) for score in scores]
    total = sum(odds)
    for option, each in zip(found, odds, strict=True):
        option.probability = each / total
    return sorted(found, key=lambda option: -option.probability)


def options(sentence: Sentence) -> list[Ranked]:
    read = list(_read(sentence))
    accounts = [option.account for option in read if option.account]
    for option, own in zip(read, accounts, strict=True):
        if any(other.explains_more_than(own) for other in accounts):
            option.cues |= {"outdone"}
    ordered = [option for option in read if option.intent in _SLASHED]
    if ordered and Sense.SLASH in sentence.pieces[0]:
        return ordered  # « /jet » says what is wanted.
    intents = Intent if sentence.context.addressed else (Intent.TALK,)
    taken = {option.intent for option in read}
    unread = _UNREAD | {_best_account(read)}
    return [*read, *(Ranked(it, sentence, (it,), unread) for it in intents if it not in taken)]


def _best_account(read: list[Ranked]) -> str:
    """A sentence that is fully explained is unlikely to mean something that no reader saw."""
    wholes = [it for it in read if "whole" in it.cues and it.acts]
    left = min((len(it.account.unexplained) for it in wholes if it.account), default=None)
    return "nothing whole" if left is None else f"another leaves {min(left, _MOST_LEFT)}"


def _read(sentence: Sentence) -> Iterator[Ranked]:
    seen: list[tuple[Intent, Request]] = []
    for reader, version in readers_for(sentence):
        for candidate in reader(version):
            if (candidate.intent, candidate.request) in seen:
                continue
            seen.append((candidate.intent, candidate.request))
            if sentence.context.addressed or may_be_overheard(candidate, version):
                yield _option(candidate, version, sentence)


def _option(candidate: Candidate, version: Sentence, sentence: Sentence) -> Ranked:
    used = account(candidate, version)
    cues = frozenset(features.of_candidate(candidate, used, version))
    labels = [candidate.intent, type(candidate.request).__name__]
    labels += cues_that_hold(
        acts=candidate.intent not in READ_OUTS, overheard=not sentence.context.addressed
    )
    candidate = unless_nobody(candidate, used, version)
    if used.falls_on_speaker:
        candidate = unless_a_stranger(candidate, version)
    return Ranked(candidate.intent, sentence, tuple(labels), cues, candidate, used)
