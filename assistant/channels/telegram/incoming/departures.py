"""Someone who leaves a group, or is removed from it, loses the GM's seat and the secrets."""

from assistant.channels.telegram import ids
from assistant.channels.telegram.incoming.access import TableAccess
from assistant.channels.telegram.incoming.relay import Relay
from assistant.channels.telegram.incoming.response import Response
from assistant.channels.telegram.storage.outbox import Outbox, Queued


class Departures:
    """Telegram does not report every departure, so it is also asked whenever one would matter."""

    def __init__(self, outbox: Outbox, access: TableAccess, relay: Relay) -> None:
        self._outbox, self._access, self._relay = outbox, access, relay

    async def remove(self, response: Response, user: int) -> None:
        homes = self._relay.linked_homes(response.home)
        self._outbox.drop_held(user, homes)
        if reply := await self._relay.unseat(response.home, user):
            response.announce(reply.text, ids.shared(homes))

    async def remove_if_gone(self, response: Response, user: int | None) -> bool:
        if user is None or user == response.event.user:
            return False
        if gone := await self._access.has_left(user, response.home):
            await self.remove(response, user)
        return gone

    async def release_held(self, user: int) -> list[Queued]:
        """The messages that waited for this user, but for those of groups that they have left."""
        homes = {held.subject.home for _, held in self._outbox.held_for(user) if held.subject}
        left = [home for home in homes if await self._access.has_left(user, home)]
        if left:
            self._outbox.drop_held(user, left)
        return self._outbox.release(user)
