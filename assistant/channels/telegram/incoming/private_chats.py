"""Which table a private chat speaks to: the user's own, or that of a group that they are in."""

from assistant.channels.telegram import ids
from assistant.channels.telegram.incoming.access import TableAccess
from assistant.channels.telegram.incoming.response import Response
from assistant.channels.telegram.storage.chats import KnownChats
from assistant.messages import Button

_TOKEN = "table@"


def chosen_by(token: str) -> int | None:
    """The home that one of our own buttons names."""
    return ids.parse(token.removeprefix(_TOKEN)) if token.startswith(_TOKEN) else None


class PrivateChats:
    def __init__(self, chats: KnownChats, access: TableAccess) -> None:
        self._chats, self._access = chats, access

    async def find_table(self, response: Response, user: int, about: int | None) -> bool:
        """A request is for the table of the message that it replies to, else for the one chosen.

        With none chosen, it is for the only table where the user plays, or they are asked which.
        """
        home = about or self._chats.choice_of(user)
        if home is not None:
            return await self._enter(response, user, home)
        tables = await self._open_tables(user)
        if len(tables) > 1:
            self._offer(response, user, tables, response.words("telegram.table.which"))
            return False
        home = next(iter(tables), user)
        if home == user:
            return await self._enter(response, user, home)
        return await self.choose(response, user, home)

    async def choose(self, response: Response, user: int, chat: int) -> bool:
        home = self._chats.home_of(chat)
        if not await self._enter(response, user, home):
            return False
        self._chats.choose(user, home)
        if home == user:
            response.tell(response.words("telegram.table.own_chosen"))
        else:
            response.tell(response.words("telegram.table.group_chosen", title=response.title))
        return True

    async def menu(self, response: Response, user: int) -> None:
        self._offer(
            response, user, await self._open_tables(user), response.words("telegram.table.menu")
        )

    async def _enter(self, response: Response, user: int, home: int) -> bool:
        if not await self._access.may_enter(user, home):
            # The same words whether or not that group exists.
            unlisted = home == user and not self._access.serves(home)
            key = "telegram.reserved" if unlisted else "telegram.table.closed"
            response.refuse(response.words(key, chat=user))
            return False
        response.home = home
        if home != user:
            known = self._chats.tables_of(user).get(home)
            response.title = known or self._chats.title_of(home) or str(home)
        return True

    async def _open_tables(self, user: int) -> dict[int, str]:
        known = self._chats.tables_of(user).items()
        return {home: title for home, title in known if await self._access.may_enter(user, home)}

    def _offer(self, response: Response, user: int, tables: dict[int, str], question: str) -> None:
        if self._access.serves(user):
            tables = tables | {user: response.words("telegram.table.own")}
        response.tell(
            question, tuple(Button(name, f"{_TOKEN}{home}") for home, name in tables.items())
        )
