"""One reply for the requests of one message."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from assistant.messages import Kind, Reply, Secret
from assistant.replies.words import lines
from rules.rulings import RefusedError

_KINDS_FIRST = (Kind.OPPOSED, Kind.TEST, Kind.DICE, Kind.UPDATE)


def joined(replies: Sequence[Reply]) -> Reply:
    """It has the last one's buttons and entry. Raises `RefusedError` if two get a secret each."""
    kinds = [reply.kind for reply in replies]
    announcements = [reply.announcement for reply in replies if reply.announcement]
    return replace(
        replies[-1],
        kind=next((kind for kind in _KINDS_FIRST if kind in kinds), kinds[-1]),
        text=lines(reply.text for reply in replies),
        speech=" ".join(reply.speech for reply in replies),
        secret=_one_secret([reply.secret for reply in replies if reply.secret]),
        buttons=next((it.buttons for it in reversed(replies) if it.buttons), ()),
        entry=next((it.entry for it in reversed(replies) if it.entry), None),
        document=next((reply.document for reply in replies if reply.document), None),
        chart=next((reply.chart for reply in reversed(replies) if reply.chart), ()),
        announcement=lines(announcements) if announcements else None,
        facts=_all_facts(replies),
    )


def _one_secret(secrets: list[Secret]) -> Secret | None:
    if not secrets:
        return None
    if len({secret.to.id for secret in secrets}) > 1:
        raise RefusedError("one_at_a_time")
    text = lines(secret.text for secret in secrets)
    return Secret(secrets[0].to, text, is_copy=all(secret.is_copy for secret in secrets))


def _all_facts(replies: Sequence[Reply]) -> dict[str, object]:
    """Lists, such as the tests, follow one another. Of the rest, the last stands."""
    facts: dict[str, Any] = {}
    for name, value in (fact for reply in replies for fact in reply.facts.items()):
        facts[name] = [*facts.get(name, ()), *value] if isinstance(value, list) else value
    return facts
