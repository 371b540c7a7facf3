"""Counters in words. Of a non-player character's, the table sees only how far they move."""

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.plain_text import capitalised
from assistant.replies.sheets import entries_of
from assistant.replies.words import Worded, Words, hides, lines, signed
from assistant.table.model.campaign import Advanced, Counted, CounterChange, CountersShown
from rules.favours import level_of
from rules.sheet import Counter, Sheet

SPOKEN_ROWS = 4


def counted(event: Counted, words: Words) -> Worded:
    rows = [_change(change, words) for change in event.changes]
    said = [_change(change, words.spoken) for change in event.changes[:SPOKEN_ROWS]]
    return Worded(Kind.UPDATE, lines(rows), "\n".join(said))


def shown(readout: CountersShown, words: Words) -> Worded:
    if readout.copied_to and words.reveal:
        readout = replace(readout, holdings=readout.in_full)
    rows = [_holding(who, readout, words) for who in readout.holdings]
    rows = rows or [words("counter.nobody")]
    return Worded(Kind.INFO, lines(rows), "\n".join(rows[:SPOKEN_ROWS]))


def advanced(event: Advanced, words: Words) -> Worded:
    def said(words: Words) -> str:
        scores = [
            words.term(trait)
            if hides(event.npc, words)
            else words("counter.moved", name=words.term(trait), before=before, after=after)
            for trait, (before, after) in event.scores.items()
        ]
        return _of(event.who, f"{', '.join(scores)} · {_movement(event.paid, words)}", words)

    return Worded(Kind.UPDATE, lines([said(words)]), said(words.spoken))


def amount(counter: Counter, words: Words) -> str:
    if counter.maximum is None:
        return str(counter.value)
    return words("counter.out_of", value=counter.value, maximum=counter.maximum)


def _change(change: CounterChange, words: Words) -> str:
    return _of(change.who, _movement(change, words), words)


def _movement(change: CounterChange, words: Words) -> str:
    name, before, after = words.term(change.name), change.before, change.after
    if after is None:
        return words("counter.removed", name=name)
    if hides(change.npc, words):
        return words("counter.noted", name=name)
    if before is None or before.value == after.value:
        said = f"{name} {amount(after, words)}"
    else:
        said = words("counter.moved", name=name, before=before.value, after=amount(after, words))
        said += words("counter.by", by=signed(after.value - before.value)).rstrip()
    is_complete = not change.who and after.value == after.maximum
    return words("counter.full", counter=said) if is_complete else said


def _holding(who: str, readout: CountersShown, words: Words) -> str:
    listed = entries_of(readout.gear.get(who, Sheet()), Sheet(), words)
    listed += [_entry(name, it, words) for name, it in readout.holdings[who].items()]
    if listed:
        return _of(who, ", ".join(listed), words)
    if len(readout.asked) == 1:
        return words("counter.none_of", who=who, name=words.term(readout.asked[0]))
    return words("counter.none", who=who)


def _entry(name: str, counter: Counter, words: Words) -> str:
    game, entry = words.rules.definition, f"{words.term(name)} {amount(counter, words)}"
    if game.favours and name in game.reputations:
        return words("counter.level", counter=entry, level=level_of(counter.value, game.favours))
    return entry


def _of(who: str, said: str, words: Words) -> str:
    return words("counter.of", who=who, counters=said) if who else capitalised(said)
