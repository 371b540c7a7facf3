"""What was last said at each table and in each private chat, for « répète ». It is never saved."""

from assistant.messages import Kind, Message, Reply

_NOT_WORTH_REPEATING = (Kind.SILENCE, Kind.UNKNOWN)


class LastReplies:
    def __init__(self) -> None:
        self._by_place: dict[tuple[str, str | None], Reply] = {}

    def keep(self, message: Message, reply: Reply) -> Reply:
        """Only its open words are kept: no secret, button or file. Returns the reply."""
        if reply.kind not in _NOT_WORTH_REPEATING and reply.text.plain():
            words = Reply(Kind.INFO, reply.language, reply.text, reply.speech)
            self._by_place[_place(message)] = words
        return reply

    def again(self, message: Message) -> Reply | None:
        return self._by_place.get(_place(message))


def _place(message: Message) -> tuple[str, str | None]:
    return message.table, message.sender.id if message.private else None
