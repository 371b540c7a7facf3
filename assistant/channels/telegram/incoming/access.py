"""Who may reach which table, and how often."""

from collections import deque
from functools import partial

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden

from assistant.channels.telegram.api import retrying
from assistant.channels.telegram.incoming.events import ChatEvent
from assistant.channels.telegram.incoming.updates import is_present
from assistant.channels.telegram.settings import TelegramSettings
from assistant.channels.telegram.storage import BotStorage

_FIRST_SUPERGROUP = -(10**12)  # The ids of basic groups lie between this and zero.


class TableAccess:
    """Telegram is asked every time: someone who has left a group has left its table at once."""

    def __init__(self, bot: Bot, storage: BotStorage, settings: TelegramSettings) -> None:
        self._bot, self._storage, self._settings = bot, storage, settings
        self._patience = 60 * settings.late_after_minutes

    def serves(self, home: int) -> bool:
        listed = self._settings.chats
        return not listed or home in listed or self._storage.current_id(home) in listed

    async def may_enter(self, user: int, home: int) -> bool:
        """From their private chat. No answer from Telegram means no."""
        if not self.serves(home):
            return False
        if home > 0:
            return home == user
        member = await self._member(home, user)
        return member is not None and is_present(member)

    async def is_admin(self, user: int, home: int) -> bool:
        member = await self._member(home, user) if home < 0 else None
        return member is not None and member.status in (member.OWNER, member.ADMINISTRATOR)

    async def hears_all(self, home: int) -> bool:
        """Whether privacy mode hides nothing from us there. It can change while we run."""
        me = await retrying(self._bot.get_me, self._patience)
        return me.can_read_all_group_messages or await self.is_admin(me.id, home)

    async def home_of(self, event: ChatEvent) -> int:
        """A supergroup that we do not know may be an old group, upgraded while we were away."""
        chat, storage = event.place.chat, self._storage
        unknown = chat < _FIRST_SUPERGROUP and storage.home_of(chat) == chat
        if unknown and event.user and not storage.has_spoken_in(chat):
            for home in storage.tables_of(event.user):
                if _FIRST_SUPERGROUP < storage.current_id(home) < 0:
                    await self._member(home, event.user)
        return storage.home_of(chat)

    async def _member(self, home: int, user: int) -> ChatMember | None:
        chat = self._storage.current_id(home)
        call = partial(self._bot.get_chat_member, chat, user)
        try:
            return await retrying(call, self._patience)
        except ChatMigrated as moved:
            self._storage.upgrade(chat, moved.new_chat_id)
            return await self._member(moved.new_chat_id, user)
        except (BadRequest, Forbidden):
            return None


class RateLimit:
    """Counts by the date of each request, so that a backlog after a restart is no flood."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._dates: dict[int, deque[float]] = {}  # The least recently active first.

    def exceeded(self, user: int, date: float) -> bool:
        dates = self._dates.get(user, deque())
        return len(dates) == self._per_minute and dates[0] > date - 60

    def count(self, user: int, date: float) -> None:
        dates = self._dates.pop(user, deque(maxlen=self._per_minute))
        dates.append(date)
        self._dates[user] = dates
        while self._dates[idlest := next(iter(self._dates))][-1] < date - 60:
            del self._dates[idlest]
