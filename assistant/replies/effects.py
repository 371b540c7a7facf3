"""Lasting effects in words."""

from msgspec.structs import replace

from assistant.messages import Kind
from assistant.replies.words import Worded, Words, lines, quiet, signed
from assistant.requests.fights import SetEffect
from assistant.table.model.fights import Lifted
from rules.effects import OUT_OF_ACTION
from rules.sheet import LastingEffect, Until

SPOKEN_CHARACTERS = 3


def name(effect: LastingEffect, words: Words) -> str:
    """« couvert moyen », « éblouie −10 », « +10 en Esquive »."""
    if effect.name in OUT_OF_ACTION:
        return words(f"lasting.{effect.name}")
    label = words.name("situations", effect.name)
    if effect.detail:
        label = f"{label} ({effect.detail})"
    if effect.value is not None:
        label = f"{label} {signed(effect.value)}".strip()
    if effect.traits:
        return words(
            "lasting.on", effect=label, traits=words.listing(map(words.term, effect.traits))
        )
    return label if effect.name else words("lasting.on_all", effect=label)


def with_time_left(effect: LastingEffect, words: Words) -> str:
    label = name(effect, words)
    return (
        words("lasting.rounds_left", effect=label, count=effect.rounds) if effect.rounds else label
    )


def set_on(request: SetEffect, words: Words) -> Worded:
    effect, who = request.effect, words.listing(map(str, request.who))
    if effect.rounds:
        duration = words("lasting.for_rounds", count=effect.rounds)
    elif effect.name in OUT_OF_ACTION and effect.until is Until.LIFTED:
        return words.worded(Kind.UPDATE, "lasting.out", who=who, effect=name(effect, words))
    else:
        duration = words(f"lasting.until_{effect.until}")
    values = {"who": who, "effect": name(effect, words), "duration": duration}
    worded = words.worded(Kind.UPDATE, "lasting.set", **values)
    if effect.hidden:
        return replace(worded, text=lines([worded.text, quiet(words("lasting.kept_hidden"))]))
    return worded


def lifted(event: Lifted, words: Words) -> Worded:
    """Those who lose the same effects share a line."""
    bearers: dict[tuple[str, ...], list[str]] = {}
    for who, effects in event.effects.items():
        names = (words("lasting.quoted", effect=name(effect, words)) for effect in effects)
        bearers.setdefault(tuple(names), []).append(who)
    rows = [
        words(
            "lasting.ended" if names else "lasting.none",
            who=words.listing(who),
            effects=words.listing(names),
        )
        for names, who in bearers.items()
    ]
    speech = "\n".join(rows) if len(rows) <= SPOKEN_CHARACTERS else words("lasting.several_ended")
    return Worded(Kind.UPDATE, lines(rows), speech)
