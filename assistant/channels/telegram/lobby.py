"""Which table a private chat speaks to: the user's own, or that of a group that they are in."""

from assistant.channels.telegram import ids
from assistant.channels.telegram.access import Access
from assistant.channels.telegram.ledger import Ledger
from assistant.channels.telegram.visit import Visit
from assistant.messages import Button

_TOKEN = "table@"


def chosen_by(token: str) -> int | None:
    """The home that one of our own buttons names."""
    return ids.parse(token.removeprefix(_TOKEN)) if token.startswith(_TOKEN) else None


class Lobby:
    def __init__(self, ledger: Ledger, access: Access) -> None:
        self._ledger, self._access = ledger, access

    async def seat(self, visit: Visit, user: int, about: int | None) -> bool:
        """Seat a request at the table that it replies to, else at the one chosen.

        With none chosen, someone who plays at a single table is seated there. Any other is asked.
        """
        home = about or self._ledger.choice_of(user)
        if home is not None:
            return await self._enter(visit, user, home)
        tables = await self._open_tables(user)
        if len(tables) > 1:
            self._offer(visit, user, tables, visit.words("telegram.table.which"))
            return False
        home = next(iter(tables), user)
        if home == user:
            return await self._enter(visit, user, home)
        return await self.choose(visit, user, home)

    async def choose(self, visit: Visit, user: int, chat: int) -> bool:
        home = self._ledger.home_of(chat)
        if not await self._enter(visit, user, home):
            return False
        self._ledger.choose(user, home)
        if home == user:
            visit.tell(visit.words("telegram.table.own_chosen"))
        else:
            visit.tell(visit.words("telegram.table.group_chosen", title=visit.title))
        return True

    async def menu(self, visit: Visit, user: int) -> None:
        self._offer(visit, user, await self._open_tables(user), visit.words("telegram.table.menu"))

    async def _enter(self, visit: Visit, user: int, home: int) -> bool:
        if not await self._access.may_enter(user, home):
            # The same words whether or not that group exists.
            own = home == user
            key = "telegram.reserved" if own else "telegram.table.closed"
            visit.refuse(visit.words(key, chat=user))
            return False
        visit.home = home
        if home != user:
            known = self._ledger.tables_of(user).get(home)
            visit.title = known or self._ledger.title_of(home) or str(home)
        return True

    async def _open_tables(self, user: int) -> dict[int, str]:
        known = self._ledger.tables_of(user).items()
        return {home: title for home, title in known if await self._access.may_enter(user, home)}

    def _offer(self, visit: Visit, user: int, tables: dict[int, str], question: str) -> None:
        if self._access.serves(user):
            tables = tables | {user: visit.words("telegram.table.own")}
        visit.tell(
            question, tuple(Button(name, f"{_TOKEN}{home}") for home, name in tables.items())
        )
