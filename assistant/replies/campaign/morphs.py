"""A change of morph in words, and what follows from a named test."""

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies.words import MINUS, Worded, Words, hides, lines, quiet
from assistant.table.model.campaign import Resleeved
from assistant.table.model.events import Ruled


def resleeved(event: Resleeved, words: Words) -> Worded:
    name = words.name("morphs", event.morph.name) or words("morph.nameless")
    heading = words("morph.moved" if event.moved else "morph.worn", who=event.who, morph=name)
    changes = [
        f"{words.term(trait)} {before} → {after or 0}"
        if before is not None
        else f"{words.term(trait)} {after}"
        for trait, (before, after) in event.scores.items()
        if not hides(event.npc, words)
    ]
    tests = [words.name("moves", it) for it in words.rules.definition.resleeving.tests]
    remarks = [
        words("morph.healed") * event.healed,
        words("morph.tests", tests=words.listing(tests)) if event.moved and tests else "",
    ]
    speech = " ".join(filter(None, [heading, *remarks]))
    return Worded(Kind.UPDATE, lines([heading, quiet(", ".join(changes)), *remarks]), speech)


def with_aftermath(worded: Worded, ruled: Ruled, words: Words) -> Worded:
    """The consequences of a named test, and the reputation that is left after a favour."""
    rows = []
    for each in ruled.aftermath:
        told = words.first(
            [f"aftermath.{each.key}", f"aftermath.{each.key.partition('.')[0]}"],
            amount=each.amount.replace("-", MINUS),
        )
        rows.append(words("aftermath.of", who=each.who, consequence=told))
    for side in ruled.sides:
        favour = side.prepared.check.favour
        if favour and favour.burnt and not hides(side.npc, words):
            name, left = words.term(favour.reputation), side.counters_left[favour.reputation]
            moved = words("counter.moved", name=name, before=left + favour.burnt, after=left)
            rows.append(words("counter.of", who=side.who, counters=moved))
    if not rows:
        return worded
    return replace(
        worded, text=lines([worded.text, *rows]), speech="\n".join([worded.speech, *rows])
    )
