"""A correction of the last roll. The die stays."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Choice, NotUnderstood, Question, Request, Slot, Trouble
from assistant.requests.base import Who
from assistant.requests.rolls import Attack, Attempt, Correct, Roll, Trial, is_opposed
from assistant.understanding.candidates import Candidate, Intent, cues_that_hold
from assistant.understanding.clauses.people import Party, helpers_named
from assistant.understanding.context import PastRoll
from assistant.understanding.lexicon.senses import DETAILS, PADDING, SUBJECTS, UNKNOWN, Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.campaign.things import known_things
from assistant.understanding.readers.campaign.wordings import figures
from assistant.understanding.readers.continuations.amendments import AMENDING, amended
from assistant.understanding.readers.continuations.followups import rollers_named, traits_named
from assistant.understanding.readers.fights.repeats import by_another
from assistant.understanding.readers.rolls.drafts import with_checks
from assistant.understanding.readers.rolls.past import attempts_at, is_fresh, said
from assistant.understanding.readers.rolls.traits import CLEAR
from rules.check import BARE, Check

_CUES = Sense.CORRECTION | Sense.REPAIR | Sense.ADDITION | Sense.REMOVE | Sense.INSTEAD


def read_correction(sentence: Sentence) -> Iterator[Candidate]:
    if complaint := _counted_twice(sentence):
        yield complaint
        return
    denied = [piece for piece in sentence.pieces if piece.denied]
    cue = next(iter(sentence.select(_CUES) + denied), None)
    changes = sentence.select(AMENDING | Sense.TRAIT | Sense.VERB | Sense.CHARACTER) + denied
    if not changes or not (cue or sentence.has(AMENDING)):
        return
    if _is_about_a_counter(sentence):
        return
    traits, named = traits_named(sentence), rollers_named(sentence)
    newcomers = _newcomers(sentence, named)
    past = _corrected_roll(sentence, [] if newcomers else named)
    if past is None or not isinstance(past.request, Trial):
        if not traits:
            yield Candidate(Intent.CORRECT, NotUnderstood(Trouble.NO_LAST_ROLL), changes[0])
        return
    speaks_of_a_roll = sentence.has(Sense.CORRECTION | Sense.ROLL | Sense.INSTEAD | Sense.BE)
    if newcomers and not (is_fresh(past, sentence) or speaks_of_a_roll or traits):
        return  # « Non, rien. Nyx, tu me dois un verre ».
    trial = past.request
    rolled = {trait for attempt in trial.attempts for trait in attempt.check.traits}
    if newcomers:
        trial = _meant_for(newcomers[0], trial, sentence)
    request: Request = amended(Correct(past.entry, trial), sentence, traits)
    bare = _is_only_a_modifier(sentence) and is_fresh(past, sentence)
    cues = cues_that_hold(
        cued=cue,
        bare=bare,
        stale=not is_fresh(past, sentence),
        same_trait=any(p.value(Sense.TRAIT) in rolled for p in sentence.find(Sense.TRAIT)),
        other_trait=any(m.strength >= CLEAR and m.terms[0][0] not in rolled for m in traits),
        changes_nothing=request == Correct(past.entry, past.request),
        denies=denied,
    )
    if not (cue or bare or isinstance(request, Question | NotUnderstood)):
        # A correction has to be one: a mere statement never rules an old roll again.
        request = Question(Slot.INTENT, None, (Choice(Intent.CORRECT, request),))
    elif isinstance(request, Correct) and not traits:
        request = _for_one_of_a_group(request, past, sentence)
    is_bare_number = isinstance(request, Question) and request.slot is Slot.NUMBER
    if is_bare_number and sentence.context.last_harm:
        return  # « Non, 7 » is about the blow that came since.
    yield Candidate(Intent.CORRECT, request, changes[0], helpers_named(sentence), cues)


def _for_one_of_a_group(request: Correct, past: PastRoll, sentence: Sentence) -> Request:
    """What is said of one character falls neither on a whole group, nor unasked on its old roll."""
    group = past.request
    if not (isinstance(group, Roll) and len({it.who for it in group.attempts}) > 1):
        return request
    named = bool(helpers_named(sentence)) or Sense.CHARACTER in sentence
    changed = [it for it in request.trial.attempts if it not in group.attempts]
    is_of_one = named or said(sentence, "one_person")
    if is_of_one and len(changed) > 1 and not rollers_named(sentence):
        choices = tuple(Choice(it.who or "", _only(it, request, group)) for it in changed)
        return Question(Slot.WHO, None, choices) if sentence.context.addressed else NotUnderstood()
    if named and not is_fresh(past, sentence):
        return Question(Slot.INTENT, None, (Choice(Intent.CORRECT, request),))
    return request


def _only(changed: Attempt, request: Correct, group: Roll) -> Correct:
    attempts = tuple(changed if it.who == changed.who else it for it in group.attempts)
    return replace(request, trial=replace(group, attempts=attempts))


def _is_about_a_counter(sentence: Sentence) -> bool:
    """« Non, les 20 po sont pour Nyx » names a counter, and nothing of a roll."""
    if sentence.has(Sense.TRAIT | Sense.ROLL | Sense.SITUATION | Sense.DECLARED | Sense.WEAPON):
        return False
    counted = (it for it in known_things(sentence) if it.kind in ("game", "held", "table"))
    return any(
        figure.tokens.stop == it.tokens.start for it in counted for figure in figures(sentence)
    )


def _meant_for(who: Who, trial: Trial, sentence: Sentence) -> Trial:
    """They take the place of the one denied, or the opponent's after « contre », or the first."""
    names = [attempt.who for attempt in trial.attempts]
    denied = (it.value(Sense.CHARACTER) for it in sentence.find(Sense.CHARACTER) if it.denied)
    usual = int(Sense.VERSUS in sentence and is_opposed(trial))
    position = next((names.index(name) for name in denied if name in names), usual)
    if isinstance(trial, Attack) and position == 0:
        return by_another(trial, who, sentence)
    attempts = list(trial.attempts)
    attempts[position] = Attempt(who, replace(attempts[position].check, score=None))
    return replace(trial, attempts=tuple(attempts))


def _counted_twice(sentence: Sentence) -> Candidate | None:
    """« Tu as compté l'aide deux fois »: a bare number that repeats another modifier goes."""
    complaints = said(sentence, "counted_twice")
    past = _corrected_roll(sentence, []) if complaints else None
    if past is None or not isinstance(past.request, Trial):
        return None
    known = sentence.game.situations

    def once(check: Check) -> Check:
        named = [it for it in check.modifiers if it.situation != BARE]
        counted = {known[it.situation].value * it.count for it in named if it.situation in known}
        counted.update(it.value for it in named if it.value)
        bare = (it for it in check.modifiers if it.situation == BARE and it.value not in counted)
        return replace(check, modifiers=(*dict.fromkeys(bare), *named))

    request = with_checks(Correct(past.entry, past.request), once)
    cues = ["cued", "counted twice"]
    return Candidate(Intent.CORRECT, request, complaints[0].covered[0], sentence.pieces, cues)


def _is_only_a_modifier(sentence: Sentence) -> bool:
    """« À -20 », « avec l'aide de Kader »."""
    stated = sentence.has(SUBJECTS | Sense.BE | Sense.HAVE) and Sense.DECLARED not in sentence
    return sentence.has(DETAILS | AMENDING) and not stated and len(sentence.select(UNKNOWN)) <= 2


def _corrected_roll(sentence: Sentence, named: list[Party]) -> PastRoll | None:
    context = sentence.context
    latest = context.last_roll(None)
    who = named[0].names[0] if named else None
    for trait in traits_named(sentence) if sentence.has(AMENDING) else ():
        owner = sentence.before(trait.first, Sense.OF | Sense.ROLL)
        if owner.among(Sense.MY | Sense.THEIR) and Sense.BE not in sentence.before(owner):
            # « Mon Infosec était à -20 » says which roll, and not with what.
            names = [name for name in [who or context.speaker] if name]
            return next((past for past, _ in attempts_at(trait, names, sentence)), latest)
    attempts = latest.request.attempts if latest and isinstance(latest.request, Trial) else ()
    if who is None or any(attempt.who == who for attempt in attempts):
        return latest
    return context.last_roll(who)


def _newcomers(sentence: Sentence, named: list[Party]) -> list[Who]:
    """The character that the roll was meant for, as against one whose roll is meant."""
    skipped = PADDING | Sense.FOR | Sense.TOWARD | Sense.OF | Sense.ROLL
    alone = not traits_named(sentence) and not sentence.has(AMENDING | Sense.ADDITION)
    return [
        party.names[0]
        for party in named
        if not party.first.denied
        if alone
        or any(piece.denied for piece in sentence.find(Sense.CHARACTER))
        or sentence.before(party.first, skipped).among(Sense.BE)
    ]
