"""At a linked table, what the terminal or the microphone has to tell people on Telegram.

It is left in the outbox, which the bot sends from within a second, or when it next starts.
"""

from contextlib import closing

from msgspec.structs import replace

from assistant.channels.telegram import ids
from assistant.channels.telegram.outgoing.messages import PostSubject
from assistant.channels.telegram.outgoing.pages import announcements, headed, private_pages
from assistant.channels.telegram.storage import BotStorage
from assistant.messages import Reply
from assistant.souffleur import Souffleur


def forward(souffleur: Souffleur, table: str, reply: Reply) -> Reply:
    """Returns what is left to show here."""
    homes = ids.homes_among(souffleur.store.names_of(table))
    if not homes:
        return reply
    with closing(BotStorage(souffleur.path)) as storage:
        if reply.announcement:
            storage.outbox.add(announcements(reply.announcement, ids.shared(homes)))
            reply = replace(reply, announcement=None)
        secret = reply.secret
        if secret is None or (reader := ids.inside(secret.to.id)) is None or reader < 0:
            return reply
        theirs = storage.chats.tables_of(reader)
        home = next((home for home in homes if home in theirs), homes[0])
        text, subject = (
            headed(theirs.get(home, ""), secret.text),
            PostSubject(home, reply.entry, reader),
        )
        storage.outbox.add(private_pages(text, subject, reader))
    return replace(reply, secret=None)
